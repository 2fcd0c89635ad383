package lint

import (
	"slices"

	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/validate"
	"fleetgen/internal/kube/violation"
)

func invalidObject(o *object, _ *fleetObjects) []flaw {
	_, builtIn := kinds.ClusterScoped(o.ID.Group, o.ID.Kind)
	server := o.server()
	if !builtIn || validate.Unserved(o.Object, server) != nil {
		return nil
	}
	violations, checked := validate.Object(o.Object, server)
	flaws := flawsOf(o, slices.DeleteFunc(violations, func(v violation.Violation) bool { return isReplaced(o, v) }))
	switch {
	case checked:
		return flaws
	case manifest.MapAt(o.Fields, "sops") != nil:
		return append(flaws, notChecked(o.ID.Kind, "SOPS has encrypted it"))
	}
	return append(flaws, notChecked(o.ID.Kind, "only the metadata is judged in "+o.text("apiVersion")))
}

// isReplaced is true of a fault in a Secret's placeholder, which the server never sees.
func isReplaced(o *object, v violation.Violation) bool {
	return o.is("", secretKind) && len(v.Field) == 2 && v.Field[0].Key == "data" &&
		placeholder.MatchString(o.text("data", v.Field[1].Key))
}

// server describes the API server that the object is sent to.
func (o *object) server() validate.Options {
	version, _ := validate.ParseVersion(o.leaf.KubeVersion) // the template and the flag have checked it
	return validate.Options{Version: version, APIVersions: o.leaf.APIVersions}
}
