package client

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

// ErrNoPatch means that a client-side apply cannot be worked out, as for a list entry without its key.
// It has no details, which would quote values.
var ErrNoPatch = errors.New("no patch can be made for a client-side apply")

// ThreeWay is the versions of an object that a client-side apply merges.
type ThreeWay struct {
	LastApplied   Fields // nil if there is no record
	Desired, Live Fields
}

// schemas is the OpenAPI types of one API version, by name.
type schemas = map[string]*spec.Schema

// DryRunThreeWay returns what the server would store after a client-side apply.
func (c *Client) DryRunThreeWay(ctx context.Context, ref Ref, merge ThreeWay, validation Validation) (Fields, error) {
	if merge.LastApplied == nil {
		merge.LastApplied = Fields{}
	}
	states, err := encode(ref, merge.LastApplied, merge.Desired, merge.Live)
	if err != nil {
		return nil, err
	}
	r := request{method: http.MethodPatch, query: dryRun(validation)}
	if kinds.SchemaOf(ref.Group, ref.Kind).Known() {
		var rules strategicpatch.LookupPatchMeta
		if rules, err = c.patchRules(ctx, ref.Resource); err != nil {
			return nil, err
		}
		r.contentType = "application/strategic-merge-patch+json"
		r.body, err = strategicpatch.CreateThreeWayMergePatch(states[0], states[1], states[2], rules, true)
	} else {
		r.contentType = mergePatch
		r.body, err = jsonmergepatch.CreateThreeWayJSONMergePatch(states[0], states[1], states[2])
	}
	if err != nil {
		return nil, ErrNoPatch
	}
	return c.send(ctx, ref, "dry-run", r)
}

// patchRules reads from the server how the lists and unions of a built-in kind are merged.
func (c *Client) patchRules(ctx context.Context, resource Resource) (strategicpatch.LookupPatchMeta, error) {
	types, err := c.schemas.Get(resource.APIVersion(), func() (schemas, error) {
		var document struct{ Components struct{ Schemas schemas } }
		err := c.do(ctx, request{
			action: "read the schemas of " + resource.APIVersion(),
			method: http.MethodGet,
			path:   "/openapi/v3" + versionPath(resource.Group, resource.Version),
		}, &document)
		return document.Components.Schemas, err
	})
	if err != nil && !IsNotFound(err) {
		return nil, err
	}
	isResource := func(named manifest.Value) bool {
		return manifest.At(named, "kind") == resource.Kind && manifest.At(named, "group") == resource.Group
	}
	for _, schema := range types {
		if schema == nil {
			continue
		}
		named, _ := schema.Extensions["x-kubernetes-group-version-kind"].([]manifest.Value)
		if slices.ContainsFunc(named, isResource) {
			return strategicpatch.PatchMetaFromOpenAPIV3{SchemaList: types, Schema: schema}, nil
		}
	}
	return nil, ErrNoPatch
}
