package lint

import (
	"slices"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// usualDepth is room for the paths of a rule that walks every field of the fleet, so that one array serves them all.
const usualDepth = 16

// below is the path some keys further.
func below(path fieldpath.Path, keys ...string) fieldpath.Path {
	path = slices.Clip(path)
	for _, key := range keys {
		path = append(path, fieldpath.Step{Kind: fieldpath.Key, Key: key})
	}
	return path
}

func entryOf(path fieldpath.Path, index int) fieldpath.Path {
	return path.Child(fieldpath.Step{Kind: fieldpath.Index, Index: index})
}

// mentions reports whether text is one of the strings anywhere in value.
func mentions(value manifest.Value, text string) bool {
	switch value := value.(type) {
	case map[string]manifest.Value:
		for _, field := range value {
			if mentions(field, text) {
				return true
			}
		}
	case []manifest.Value:
		return slices.ContainsFunc(value, func(entry manifest.Value) bool { return mentions(entry, text) })
	case string:
		return value == text
	}
	return false
}

// pod returns the pod, or the template of pods, that an object holds. Custom workloads, such as Rollouts, count.
func (o *object) pod() (pod manifest.Value, path fieldpath.Path) {
	if o.is("", "Pod") {
		return o.Fields, nil
	}
	for _, keys := range [][]string{{"spec", "template"}, {"spec", "jobTemplate", "spec", "template"}} {
		if template := manifest.At(o.Fields, keys...); manifest.ListAt(template, "spec", "containers") != nil {
			return template, below(nil, keys...)
		}
	}
	return nil, nil
}

// childOf is nil where the step leads nowhere.
func childOf(value manifest.Value, step fieldpath.Step) manifest.Value {
	if step.Kind == fieldpath.Key {
		return manifest.At(value, step.Key)
	}
	if list := manifest.ListAt(value); step.Kind == fieldpath.Index && step.Index < len(list) {
		return list[step.Index]
	}
	return nil
}
