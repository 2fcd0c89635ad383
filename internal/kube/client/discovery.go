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
func (c *Client) Version(ctx context.Context) (string, error) {
	var version struct{ GitVersion string }
	err := c.do(ctx, request{action: "read the server's version", method: http.MethodGet, path: "/version"}, &version)
	if err == nil && version.GitVersion == "" {
		err = fmt.Errorf("context %s: %s is not a Kubernetes API server", c.Context, c.Server)
	}
	return version.GitVersion, err
}

// Resources returns every version of every kind, the preferred one first.
// If some groups do not answer, as an aggregated API may not, it returns the rest along with the error.
func (c *Client) Resources(ctx context.Context) ([]Resource, error) {
	var list metav1.APIGroupList
	if err := c.do(ctx, request{action: "list API groups", method: http.MethodGet, path: "/apis"}, &list); err != nil {
		return nil, err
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
	return slices.Concat(found...), errors.Join(append(failures, interrupted)...)
}

// Listable is Resources with one version of each kind that can be listed.
func (c *Client) Listable(ctx context.Context) ([]Resource, error) {
	resources, err := c.Resources(ctx)
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(resources, func(r Resource) bool {
		key := [2]string{r.Group, r.Kind}
		repeated := seen[key]
		seen[key] = true
		return repeated || !r.Listable
	}), err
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
