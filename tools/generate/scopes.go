package main

import (
	"context"
	"fmt"
	"go/format"
	"slices"
	"strings"

	"fleetgen/internal/testenv/apiserver"
)

const scopesSource = `// %s

package kinds

// ClusterScoped reports whether objects of a built-in kind live outside any namespace.
// The core group is "". For a kind that Kubernetes itself does not serve, known is false.
func ClusterScoped(group, kind string) (scoped, known bool) {
	switch group + "/" + kind {
	case %s:
		return true, true
	case %s:
		return false, true
	}
	return false, false
}
`

const scopesModule = `// %s

/// The kinds that Kubernetes itself serves.
module k8s.builtinKinds

/// Whether objects live outside any namespace, by group and kind. The core group is empty.
isClusterScoped: Map<String, Boolean> = Map(
%s)
`

// scopes holds the served kinds, as quoted "group/Kind" in order.
type scopes struct{ cluster, namespaced []string }

func readScopes(ctx context.Context, server *apiserver.Server) (scopes, error) {
	versions, err := server.Versions(ctx)
	if err != nil {
		return scopes{}, err
	}
	byNamespaced := map[bool][]string{}
	for _, version := range versions {
		resources, err := server.Resources(ctx, version)
		if err != nil {
			return scopes{}, err
		}
		for _, resource := range resources {
			label := fmt.Sprintf("%q", version.Group+"/"+resource.Kind)
			byNamespaced[resource.Namespaced] = append(byNamespaced[resource.Namespaced], label)
		}
	}
	distinct := func(labels []string) []string {
		slices.Sort(labels)
		return slices.Compact(labels)
	}
	return scopes{cluster: distinct(byNamespaced[false]), namespaced: distinct(byNamespaced[true])}, nil
}

// goSource returns kinds.ClusterScoped: a switch, which costs nothing at start-up.
func (s scopes) goSource(header string) ([]byte, error) {
	cluster, namespaced := strings.Join(s.cluster, ",\n"), strings.Join(s.namespaced, ",\n")
	return format.Source(fmt.Appendf(nil, scopesSource, header, cluster, namespaced))
}

// pklModule returns the same table for the template.
func (s scopes) pklModule(header string) []byte {
	entries := strings.Join(s.cluster, ", true,\n") + ", true,\n"
	entries += strings.Join(s.namespaced, ", false,\n") + ", false,\n"
	return fmt.Appendf(nil, scopesModule, header, entries)
}
