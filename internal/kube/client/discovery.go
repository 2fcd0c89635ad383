package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fleetgen/internal/base/parallel"
)

const discoveryParallelism = 8

// Resource is how a cluster serves one version of a kind.
type Resource struct {
	Group, Version, Kind string
	Plural               string
	Namespaced, Listable bool
}

// APIVersion is the resource's group and version as a manifest has them.
func (r Resource) APIVersion() string { return strings.TrimPrefix(r.Group+"/"+r.Version, "/") }

// Resource finds a kind, or fails with ErrNoKind. Answers are remembered until Refresh.
func (c *Client) Resource(ctx context.Context, apiVersion, kind string) (Resource, error) {
	resources, err := c.served(ctx, apiVersion)
	if err != nil {
		return Resource{}, err
	}
	for _, resource := range resources {
		if resource.Kind == kind {
			return resource, nil
		}
	}
	return Resource{}, fmt.Errorf("%s of %s: %w", kind, apiVersion, ErrNoKind)
}

// Refresh forgets what the cluster serves, for use after a CRD was applied.
func (c *Client) Refresh() { c.discovered.Store(new(parallel.Memo[string, []Resource])) }

// Version returns the server's version, such as "v1.34.3". It also proves that the server is there.
// A vendor's suffix, as in v1.34.3-eks-1, is cut: it would be a pre-release to a chart's version constraint.
func (c *Client) Version(ctx context.Context) (string, error) {
	var version struct{ GitVersion string }
	err := c.do(ctx, request{action: "read the server's version", method: http.MethodGet, path: "/version"}, &version)
	if err == nil && version.GitVersion == "" {
		err = fmt.Errorf("context %s: %s is not a Kubernetes API server", c.Context, c.Server)
	}
	release, _, _ := strings.Cut(strings.ReplaceAll(version.GitVersion, "+", "-"), "-")
	return release, err
}

// Catalogue is what a cluster serves.
type Catalogue struct {
	Resources []Resource // every version of every kind, the preferred one first
	Down      []string   // the API versions that are registered but unavailable, as an aggregated API may be
}

// Catalogue asks for all that the cluster serves. If some groups fail, it returns the rest along with the error.
func (c *Client) Catalogue(ctx context.Context) (catalogue Catalogue, err error) {
	var list metav1.APIGroupList
	if err := c.do(ctx, request{action: "list API groups", method: http.MethodGet, path: "/apis"}, &list); err != nil {
		return catalogue, err
	}
	versions := []string{"v1"}
	for _, group := range list.Groups {
		for _, version := range group.Versions {
			versions = append(versions, version.GroupVersion)
		}
	}
	found := make([][]Resource, len(versions))
	failures := make([]error, len(versions))
	interrupted := parallel.Each(ctx, len(versions), discoveryParallelism, func(i int) error {
		found[i], failures[i] = c.served(ctx, versions[i])
		return nil
	})
	catalogue.Resources = slices.Concat(found...)
	for i, version := range versions {
		if version != "v1" && Code(failures[i]) == http.StatusServiceUnavailable {
			catalogue.Down = append(catalogue.Down, version)
			failures[i] = nil
		}
	}
	return catalogue, errors.Join(append(failures, interrupted)...)
}

// Listable is one version of each kind that can be listed.
func (c Catalogue) Listable() []Resource {
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(slices.Clone(c.Resources), func(r Resource) bool {
		key := [2]string{r.Group, r.Kind}
		repeated := seen[key]
		seen[key] = true
		return repeated || !r.Listable
	})
}

// APINames names resources in both forms that charts test for, "apps/v1" and "apps/v1/Deployment", in order.
func APINames(resources []Resource) (names []string) {
	for _, resource := range resources {
		names = append(names, resource.APIVersion(), resource.APIVersion()+"/"+resource.Kind)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (c *Client) served(ctx context.Context, apiVersion string) ([]Resource, error) {
	return c.discovered.Load().Get(apiVersion, func() ([]Resource, error) { return c.discover(ctx, apiVersion) })
}

func (c *Client) discover(ctx context.Context, apiVersion string) (resources []Resource, err error) {
	group, version, grouped := strings.Cut(apiVersion, "/")
	if !grouped {
		group, version = "", apiVersion
	}
	if !isSegment(version) || grouped && !isSegment(group) {
		return nil, nil
	}
	var list metav1.APIResourceList
	get := request{action: "list the kinds of " + apiVersion, method: http.MethodGet, path: versionPath(group, version)}
	err = c.do(ctx, get, &list)
	if IsNotFound(err) && apiVersion != "v1" { // every API server has v1
		return nil, nil
	}
	for _, r := range list.APIResources {
		if !strings.Contains(r.Name, "/") {
			listable := slices.Contains(r.Verbs, "list")
			resources = append(resources, Resource{group, version, r.Kind, r.Name, r.Namespaced, listable})
		}
	}
	return resources, err
}

func versionPath(group, version string) string {
	if group == "" {
		return "/api/" + version
	}
	return "/apis/" + group + "/" + version
}

// isSegment keeps a name in a manifest from leading a request to another path.
func isSegment(name string) bool {
	return name != "" && name != "." && name != ".." && !strings.ContainsAny(name, "/%")
}
