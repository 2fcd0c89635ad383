package ignore

import (
	"encoding/json"
	"maps"
	"slices"

	"fleetgen/internal/kube/manifest"
)

// meantWhenEmpty are the fields of an Application's spec in which zero or empty differs from absent, at any depth.
var meantWhenEmpty = []string{
	"automated", "enabled", "revisionHistoryLimit", "factor", "managedNamespaceMetadata", "plugin",
}

// usersOwn are the fields whose keys the user chooses.
var usersOwn = []string{"valuesObject", "labels", "annotations", "commonLabels", "commonAnnotations"}

// WithoutOmitted returns an Application's spec without the zero and empty values that the live one lacks.
// Argo CD's controller leaves those out when it writes the spec back.
func WithoutOmitted(spec, live manifest.Value) manifest.Value {
	switch spec := spec.(type) {
	case map[string]manifest.Value:
		kept := maps.Clone(spec)
		for key, value := range spec {
			stored := manifest.At(live, key)
			if !slices.Contains(usersOwn, key) {
				kept[key] = WithoutOmitted(value, stored)
			}
			if stored == nil && isZero(kept[key]) && !slices.Contains(meantWhenEmpty, key) {
				delete(kept, key)
			}
		}
		return kept
	case []manifest.Value:
		kept := slices.Clone(spec)
		stored, _ := live.([]manifest.Value)
		for i := range min(len(kept), len(stored)) {
			kept[i] = WithoutOmitted(kept[i], stored[i])
		}
		return kept
	}
	return spec
}

func isZero(value manifest.Value) bool {
	switch value := value.(type) {
	case map[string]manifest.Value:
		return len(value) == 0
	case []manifest.Value:
		return len(value) == 0
	}
	return value == nil || value == "" || value == false || value == json.Number("0")
}
