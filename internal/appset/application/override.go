package application

import (
	"fmt"
	"maps"
	"strings"

	"fleetgen/internal/appset/shape"
	"fleetgen/internal/kube/manifest"
)

// fill returns a generator's template with its empty fields, false included, taken from the set's. Both are decoded.
func fill(own, base manifest.Value, s *shape.Shape) manifest.Value {
	switch {
	case base == nil:
		return own
	case own == nil:
		return base
	case s.Kind == shape.Map || s.Kind == shape.Object:
		filled := maps.Clone(own.(fields))
		for key, value := range base.(fields) {
			filled[key] = fill(filled[key], value, s.Child(key))
		}
		return filled
	case s.Kind != shape.AnyData && isEmpty(own):
		return base
	}
	return own
}

const overridePath = "the generator's template"

// checkOverride refuses what the API server would, although these fields may well be empty.
func checkOverride(override manifest.Value) error {
	for _, keys := range [][]string{{"metadata"}, {"spec", "project"}, {"spec", "destination"}} {
		if manifest.At(override, keys...) == nil {
			return fmt.Errorf(`%s has no %s, which the CRD requires; `+
				`write metadata: {}, project: "" and destination: {} to keep the set's`,
				overridePath, strings.Join(keys, "."))
		}
	}
	return nil
}
