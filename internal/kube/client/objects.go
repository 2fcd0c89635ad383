package client

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	"fleetgen/internal/kube/manifest"
)

const (
	pageSize     = "500"
	metadataOnly = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1,"
)

// Fields is a whole object.
type Fields = map[string]manifest.Value

// Ref is where an object is, or would be, in a cluster.
type Ref struct {
	Resource
	Namespace, Name string // Namespace is empty unless the resource is namespaced
}

// ID identifies the object whatever its version.
func (r Ref) ID() manifest.ID {
	return manifest.ID{Group: r.Group, Kind: r.Kind, Namespace: r.Namespace, Name: r.Name}
}

// Locate finds where an object goes, or fails with ErrNoKind.
// destination is its Application's destination namespace, if any.
func (c *Client) Locate(ctx context.Context, object manifest.Object, destination string) (Ref, error) {
	apiVersion, _ := object.Fields["apiVersion"].(string)
	resource, err := c.Resource(ctx, apiVersion, object.ID.Kind)
	return c.Place(resource, object.ID, destination), err
}

// Place is Locate for a resource that is known already.
func (c *Client) Place(resource Resource, id manifest.ID, destination string) Ref {
	ref := Ref{Resource: resource, Name: id.Name}
	if resource.Namespaced {
		ref.Namespace = cmp.Or(id.Namespace, destination, c.Namespace)
	}
	return ref
}

// Get returns an object with its managed fields. It is nil, with no error, if there is none.
func (c *Client) Get(ctx context.Context, ref Ref) (Fields, error) {
	object, err := c.send(ctx, ref, "get", request{method: http.MethodGet})
	if IsNotFound(err) {
		return nil, nil
	}
	return object, err
}

// ListOptions narrows a List.
type ListOptions struct {
	Namespace     string // empty for all
	LabelSelector string
	MetadataOnly  bool
}

// List returns all pages of a resource's objects.
func (c *Client) List(ctx context.Context, resource Resource, options ListOptions) ([]manifest.Object, error) {
	r := request{
		action: "list " + resource.Plural,
		method: http.MethodGet,
		path:   collectionPath(resource, options.Namespace),
		query:  url.Values{"limit": {pageSize}, "labelSelector": {options.LabelSelector}},
	}
	if options.MetadataOnly {
		r.accept = metadataOnly
	}
	var objects []manifest.Object
	for {
		var page struct {
			Metadata struct{ Continue string }
			Items    []Fields
		}
		if err := c.do(ctx, r, &page); err != nil {
			return nil, err
		}
		for _, item := range page.Items {
			if item != nil {
				item["apiVersion"], item["kind"] = resource.APIVersion(), resource.Kind
				object, _ := manifest.ObjectOf(item)
				objects = append(objects, object)
			}
		}
		if page.Metadata.Continue == "" {
			return objects, nil
		}
		r.query.Set("continue", page.Metadata.Continue)
	}
}

// ApplyOptions steers a server-side apply.
type ApplyOptions struct {
	Manager string
	Force   bool // take over fields that other managers own
	DryRun  bool
}

// Apply is a server-side apply under strict field validation. It returns the object as it is, or would be, stored.
func (c *Client) Apply(ctx context.Context, ref Ref, object Fields, options ApplyOptions) (Fields, error) {
	body, err := json.Marshal(object)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ref.ID(), err)
	}
	verb := "apply"
	query := url.Values{"fieldManager": {options.Manager}, "fieldValidation": {"Strict"}}
	if options.Force {
		query.Set("force", "true")
	}
	if options.DryRun {
		verb = "dry-run"
		query.Set("dryRun", "All")
	}
	return c.send(ctx, ref, verb, request{
		method: http.MethodPatch, query: query, contentType: "application/apply-patch+yaml", body: body,
	})
}

func (c *Client) send(ctx context.Context, ref Ref, verb string, r request) (object Fields, err error) {
	r.action = verb + " " + ref.ID().String()
	if !isSegment(ref.Name) || ref.Namespaced && !isSegment(ref.Namespace) {
		const message = "its name or namespace is empty or not valid"
		return nil, &Error{Code: http.StatusBadRequest, Message: message, context: c.Context, action: r.action}
	}
	r.path = collectionPath(ref.Resource, ref.Namespace)
	if r.method != http.MethodPost {
		r.path += "/" + url.PathEscape(ref.Name)
	}
	r.secret = r.body != nil && ref.Group == "" && ref.Kind == "Secret"
	err = c.do(ctx, r, &object)
	return object, err
}

func collectionPath(resource Resource, namespace string) string {
	path := versionPath(resource.Group, resource.Version)
	if resource.Namespaced && namespace != "" {
		path += "/namespaces/" + url.PathEscape(namespace)
	}
	return path + "/" + resource.Plural
}
