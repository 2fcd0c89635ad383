package lint

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/validate"
	"fleetgen/internal/kube/violation"
)

func invalidObject(o *object, _ *cluster) []flaw {
	_, builtIn := kinds.ClusterScoped(o.ID.Group, o.ID.Kind)
	server := o.server()
	if !builtIn || validate.Unserved(o.Object, server) != nil {
		return nil
	}
	violations, checked := validate.Object(withoutPlaceholders(o), server)
	flaws := flawsOf(o, slices.DeleteFunc(violations, func(v violation.Violation) bool { return isReplaced(o, v) }))
	switch {
	case checked:
		return flaws
	case manifest.MapAt(o.Fields, "sops") != nil:
		return append(flaws, notChecked(o.ID.Kind, "SOPS has encrypted it"))
	}
	return append(flaws, notChecked(o.ID.Kind, "only the metadata is judged in "+o.text("apiVersion")))
}

// withoutPlaceholders empties the placeholders in a Secret's data. They are no Base64, and an object that does not
// decode would escape its other rules.
func withoutPlaceholders(o *object) manifest.Object {
	data := maps.Clone(manifest.MapAt(o.Fields, "data"))
	if !o.is("", secretKind) || data == nil {
		return o.Object
	}
	for key := range data {
		if placeholder.MatchString(o.text("data", key)) {
			data[key] = ""
		}
	}
	plain := o.Object
	plain.Fields = maps.Clone(o.Fields)
	plain.Fields["data"] = data
	return plain
}

// isReplaced is true of a fault in a Secret's placeholder, rather than in its key: the server never sees it.
func isReplaced(o *object, v violation.Violation) bool {
	return o.is("", secretKind) && len(v.Field) == 2 && v.Field[0].Key == "data" &&
		len(validation.IsConfigMapKey(v.Field[1].Key)) == 0 && placeholder.MatchString(o.text("data", v.Field[1].Key))
}

// server describes the API server that the object is sent to.
func (o *object) server() validate.Options {
	version, _ := validate.ParseVersion(o.leaf.KubeVersion) // the template and the flag have checked it
	return validate.Options{Version: version, APIVersions: o.leaf.APIVersions}
}
