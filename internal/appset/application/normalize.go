package application

import (
	"encoding/json"
	"slices"

	"fleetgen/internal/appset/shape"
	"fleetgen/internal/kube/manifest"
)

// omitEmpty returns a copy of decoded data without the fields that Argo CD does not write when they are empty.
// A valuesObject is shared with the original.
func omitEmpty(value manifest.Value, s *shape.Shape) manifest.Value {
	switch s.Kind {
	case shape.List:
		list := slices.Clone(value.([]manifest.Value))
		for i, entry := range list {
			list[i] = omitEmpty(entry, s.Entries)
		}
		return list
	case shape.Map, shape.Object:
		kept := make(fields, len(value.(fields)))
		for key, entry := range value.(fields) {
			field := s.Child(key)
			entry = omitEmpty(entry, field)
			// An empty object, such as automated: {}, says something by being there.
			isBlock := field.Kind == shape.AnyData || field.Kind == shape.Object && key != "jsonnet"
			if s.Kind == shape.Map || isBlock || field.Required || field.KeepsZero || !isEmpty(entry) {
				kept[key] = entry
			}
		}
		return kept
	}
	return value
}

func isEmpty(value manifest.Value) bool {
	switch value := value.(type) {
	case fields:
		return len(value) == 0
	case []manifest.Value:
		return len(value) == 0
	}
	return value == nil || value == "" || value == false || value == json.Number("0")
}

// normalize changes a spec from omitEmpty in place.
func normalize(spec fields) {
	if isEmpty(spec["project"]) {
		spec["project"] = "default"
	}
	if spec["destination"] == nil {
		spec["destination"] = fields{}
	}
	if isEmpty(spec["syncPolicy"]) {
		delete(spec, "syncPolicy")
	}
	source, _ := spec["source"].(fields)
	if spec["sources"] != nil {
		return
	}
	for _, tool := range []string{"helm", "directory"} {
		if isEmpty(source[tool]) {
			delete(source, tool)
		}
	}
	if options, _ := source["kustomize"].(fields); onlyModifiers(options) {
		delete(source, "kustomize")
	}
}

var modifiers = []string{
	"commonAnnotationsEnvsubst", "forceCommonAnnotations", "forceCommonLabels",
	"labelIncludeTemplates", "labelWithoutSelector",
}

// onlyModifiers reports whether Argo CD takes Kustomize options for empty: it overlooks these flags.
func onlyModifiers(options fields) bool {
	for key := range options {
		if !slices.Contains(modifiers, key) {
			return false
		}
	}
	return true
}
