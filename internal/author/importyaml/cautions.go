package importyaml

import (
	"slices"

	"fleetgen/internal/author/importyaml/factor"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// caution is about objects that import well, but perhaps should not be deployed as they are.
type caution struct {
	applies         func(manifest.Object) bool
	one, many, hint string
}

var cautions = []*caution{{
	applies: hasSecretValues,
	one:     "Secret goes into the modules with its values",
	many:    "Secrets go into the modules with their values",
	hint: "Whoever can read the repository can read them. " +
		"Before you commit, seal them with `fleetgen secret set` and remove them from the modules.",
}, {
	applies: func(object manifest.Object) bool { return factor.HasHashedName(object.ID) },
	one:     "name ends in the hash of a Kustomize generator, which no longer follows the contents",
	many:    "names end in the hash of a Kustomize generator, which no longer follows the contents",
	hint: "An edit will not restart the pods that use it, " +
		"unless the app's layer says `finish { restartOnChange = true }`.",
}, {
	applies: isControlled,
	one:     "object belongs to a controller",
	many:    "objects belong to controllers",
	hint: "Their owners make them, and ownerReferences hold for one cluster only. " +
		"Remove them from the source, as a rule.",
}, {
	applies: hasAssignedAddress,
	one:     "Service keeps the clusterIP that its cluster gave it",
	many:    "Services keep the clusterIP that their cluster gave them",
	hint:    "Another cluster may refuse the address. Remove clusterIP and clusterIPs, unless you chose them.",
}, {
	applies: isHelmHook,
	one:     "object is a Helm hook",
	many:    "objects are Helm hooks",
	hint: "Argo CD runs most of them as sync hooks; kubectl applies them as ordinary objects. " +
		"`helm template --no-hooks` leaves them out.",
}, {
	applies: func(object manifest.Object) bool { return holdsHelmAction(object.Fields) },
	one:     "object has text that looks like an unrendered Helm template",
	many:    "objects have text that looks like an unrendered Helm template",
	hint:    "It stays as it is. If it should be filled in, import the output of `helm template` instead.",
}}

func cautionsFor(object manifest.Object) (applying []*caution) {
	for _, c := range cautions {
		if c.applies(object) {
			applying = append(applying, c)
		}
	}
	return applying
}

func (m *Manifests) cautions() (warnings problem.List) {
	for _, c := range cautions {
		var places []string
		for object := range m.all() {
			if slices.Contains(object.cautions, c) {
				places = append(places, object.ID.String()+" ("+object.place()+")")
			}
		}
		if len(places) > 0 {
			warning := problem.In("", "%s: %s", problem.Count(len(places), c.one, c.many), problem.Some(places, 3))
			warnings = append(warnings, warning.WithHint("%s", c.hint))
		}
	}
	return warnings
}

func hasSecretValues(object manifest.Object) bool {
	data, _ := object.Fields["data"].(fields)
	stringData, _ := object.Fields["stringData"].(fields)
	return object.ID.Kind == "Secret" && len(data)+len(stringData) > 0 && !factor.IsEncrypted(object)
}

func isHelmHook(object manifest.Object) bool {
	return manifest.At(object.Fields, "metadata", "annotations", argocd.HelmHookAnnotation) != nil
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
