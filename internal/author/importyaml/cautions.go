package importyaml

import (
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

// caution is about objects that import well, but perhaps should not be deployed as they are.
type caution struct {
	applies         func(manifest.Object) bool
	one, many, hint string
}

func (e *Estate) cautions() (warnings problem.List) {
	for _, c := range []caution{{
		hasSecretValues, "Secret goes into the modules with its values", "Secrets go into the modules with their values",
		"Whoever can read the repository can read them. Before you commit, consider SealedSecrets or ExternalSecrets.",
	}, {
		isControlled, "object belongs to a controller", "objects belong to controllers",
		"Their owners make them, and ownerReferences hold for one cluster only. Remove them from the source, as a rule.",
	}, {
		hasAssignedAddress, "Service keeps the clusterIP that its cluster gave it", "Services keep the clusterIP that their cluster gave them",
		"Another cluster may refuse the address. Remove clusterIP and clusterIPs, unless you chose them.",
	}, {
		func(object manifest.Object) bool {
			return manifest.At(object.Fields, "metadata", "annotations", "helm.sh/hook") != nil
		}, "object is a Helm hook", "objects are Helm hooks",
		"Argo CD runs most of them as sync hooks; kubectl applies them as ordinary objects. `helm template --no-hooks` leaves them out.",
	}, {
		func(object manifest.Object) bool { return holdsHelmAction(object.Fields) },
		"object has text that looks like an unrendered Helm template", "objects have text that looks like an unrendered Helm template",
		"It stays as it is. If it should be filled in, import the output of `helm template` instead.",
	}} {
		var places []string
		for object := range e.all() {
			if c.applies(object.Object) {
				places = append(places, object.ID.String()+" ("+object.place()+")")
			}
		}
		if len(places) > 0 {
			warnings = append(warnings, problem.In("", "%s: %s", problem.Count(len(places), c.one, c.many), problem.Some(places, 3)).WithHint("%s", c.hint))
		}
	}
	return warnings
}

func hasSecretValues(object manifest.Object) bool {
	data, _ := object.Fields["data"].(fields)
	stringData, _ := object.Fields["stringData"].(fields)
	return object.ID.Kind == "Secret" && len(data)+len(stringData) > 0
}

func isControlled(object manifest.Object) bool {
	owners := manifest.ListAt(object.Fields, "metadata", "ownerReferences")
	return len(owners) > 0
}

func hasAssignedAddress(object manifest.Object) bool {
	address := manifest.TextAt(object.Fields, "spec", "clusterIP")
	return object.ID.Kind == "Service" && address != "" && address != "None" && isFromServer(object)
}

func holdsHelmAction(value manifest.Value) bool {
	switch value := value.(type) {
	case string:
		return helmAction.MatchString(value)
	case []manifest.Value:
		return slices.ContainsFunc(value, holdsHelmAction)
	case fields:
		for _, field := range value {
			if holdsHelmAction(field) {
				return true
			}
		}
	}
	return false
}
