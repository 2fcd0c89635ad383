package helm

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// Upstream is what a chart adds to a leaf that renders it.
type Upstream struct {
	Objects  []manifest.Object
	Varying  map[manifest.ID]string // for each object that differs between renders, one field that does
	Warnings problem.List
}

// RenderSource renders one entry of an Application's sources, for the output directory.
// Of an object that varies only the identity is kept, so the result is always the same.
func (r *Renderer) RenderSource(
	ctx context.Context, from json.RawMessage, namespace string, target Capabilities,
) (Upstream, error) {
	app := Application{Target: target}
	app.Fields = map[string]manifest.Value{"spec": map[string]manifest.Value{
		"source":      from,
		"destination": map[string]manifest.Value{"namespace": namespace},
	}}
	result := r.renderSources(ctx, app)
	upstream := Upstream{Varying: map[manifest.ID]string{}, Warnings: result.warnings}
	var failures problem.List
	for _, err := range result.errs {
		if finding, isFinding := errors.AsType[problem.Finding](err); isFinding {
			err = finding.Problem
		}
		failures = append(failures, problem.From(err)...)
	}
	if len(failures) > 0 {
		return upstream, failures
	}
	if len(result.releases) != 1 {
		return upstream, errors.New("the source names no chart")
	}

	release := result.releases[0]
	fields := map[manifest.ID]string{}
	for _, v := range release.variations() {
		if v.object.Fields == nil || v.path.String() == "metadata.name" || v.path.String() == "metadata.namespace" {
			return upstream, problem.In("", "%s renders different objects each time", release.Chart).
				WithHint("Look for a value that fixes their names, or leave the chart to Argo CD.")
		}
		if fields[v.object.ID] == "" {
			fields[v.object.ID] = v.path.String()
		}
	}
	if len(release.Objects) == 0 { // whatever it rendered before would be pruned
		return upstream, problem.In("", "%s renders no objects", release.Chart).
			WithHint("Check its values. If it is meant to be empty here, say `render = false`.")
	}
	namespaced := namespacedKinds(release.Objects)
	for _, object := range release.Objects {
		field, varies := fields[object.ID]
		metadata := manifest.MapAt(object.Fields, "metadata")
		kind := manifest.ID{Group: object.ID.Group, Kind: object.ID.Kind}
		if object.ID.Namespace == "" && metadata != nil && slices.Contains(namespaced, kind) {
			object.ID.Namespace, metadata["namespace"] = namespace, namespace
		}
		if object.ID.Name == "" {
			return upstream, problem.In("", "%s renders a %s without a name", release.Chart, object.ID.Kind).
				WithHint("A file in the output needs one. Turn the object off in the values, or leave the chart to Argo CD.")
		}
		if varies {
			upstream.Varying[object.ID] = field
			object.Fields = identityOf(object)
		}
		upstream.Objects = append(upstream.Objects, object)
	}
	return upstream, nil
}

// namespacedKinds lists those that CRDs among the objects define.
func namespacedKinds(objects []manifest.Object) (kinds []manifest.ID) {
	for _, object := range objects {
		if spec := object.Fields["spec"]; argocd.IsCRD(object.ID) && manifest.TextAt(spec, "scope") == "Namespaced" {
			kind := manifest.ID{Group: manifest.TextAt(spec, "group"), Kind: manifest.TextAt(spec, "names", "kind")}
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func identityOf(object manifest.Object) map[string]manifest.Value {
	metadata := map[string]manifest.Value{"name": object.ID.Name}
	if object.ID.Namespace != "" {
		metadata["namespace"] = object.ID.Namespace
	}
	return map[string]manifest.Value{
		"apiVersion": object.Fields["apiVersion"], "kind": object.ID.Kind, "metadata": metadata,
	}
}
