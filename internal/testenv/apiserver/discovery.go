package apiserver

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

// Get returns the body at a path such as /version, as the administrator sees it.
func (s *Server) Get(ctx context.Context, path string) ([]byte, error) {
	client, err := rest.UnversionedRESTClientFor(dynamic.ConfigFor(s.Config))
	if err != nil {
		return nil, err
	}
	body, err := client.Get().AbsPath(path).SetHeader("Accept", "application/json").DoRaw(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return body, nil
}

// GetJSON decodes the body at a path.
func GetJSON[T any](ctx context.Context, server *Server, path string) (document T, err error) {
	body, err := server.Get(ctx, path)
	if err == nil {
		err = json.Unmarshal(body, &document)
	}
	return document, err
}

// Path returns where a version of a group is served.
func Path(version schema.GroupVersion) string {
	if version.Group == "" {
		return "/api/" + version.Version
	}
	return "/apis/" + version.String()
}

// Versions returns every version of every group, a group's preferred one first.
func (s *Server) Versions(ctx context.Context) ([]schema.GroupVersion, error) {
	list, err := GetJSON[metav1.APIGroupList](ctx, s, "/apis")
	if err != nil {
		return nil, err
	}
	versions := []schema.GroupVersion{{Version: "v1"}}
	for _, group := range list.Groups {
		for _, version := range group.Versions {
			versions = append(versions, schema.GroupVersion{Group: group.Name, Version: version.Version})
		}
	}
	return versions, nil
}

// Resources returns what a version serves, without subresources.
func (s *Server) Resources(ctx context.Context, version schema.GroupVersion) ([]metav1.APIResource, error) {
	list, err := GetJSON[metav1.APIResourceList](ctx, s, Path(version))
	isSubresource := func(r metav1.APIResource) bool { return strings.Contains(r.Name, "/") }
	return slices.DeleteFunc(list.APIResources, isSubresource), err
}

// Resource returns the resource that serves a kind.
func (s *Server) Resource(ctx context.Context, kind schema.GroupVersionKind) (metav1.APIResource, error) {
	resources, err := s.Resources(ctx, kind.GroupVersion())
	if err != nil {
		return metav1.APIResource{}, err
	}
	for _, resource := range resources {
		if resource.Kind == kind.Kind {
			return resource, nil
		}
	}
	return metav1.APIResource{}, fmt.Errorf("the server has no kind %s in %s", kind.Kind, kind.GroupVersion())
}
