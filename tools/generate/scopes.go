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

// scopes returns the source of kinds.ClusterScoped: a switch, which costs nothing at start-up.
func scopes(ctx context.Context, server *apiserver.Server, header string) ([]byte, error) {
	versions, err := server.Versions(ctx)
	if err != nil {
		return nil, err
	}
	byNamespaced := map[bool][]string{}
	for _, version := range versions {
		resources, err := server.Resources(ctx, version)
		if err != nil {
			return nil, err
		}
		for _, resource := range resources {
			label := fmt.Sprintf("%q", version.Group+"/"+resource.Kind)
			byNamespaced[resource.Namespaced] = append(byNamespaced[resource.Namespaced], label)
		}
	}
	cases := func(labels []string) string {
		slices.Sort(labels)
		return strings.Join(slices.Compact(labels), ",\n")
	}
	return format.Source(fmt.Appendf(nil, scopesSource, header, cases(byNamespaced[false]), cases(byNamespaced[true])))
}
