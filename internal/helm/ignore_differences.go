package helm

import (
	"slices"
	"strconv"

	"fleetgen/internal/kube/argocd/ignore"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// ignoredBy reports whether an entry of the Application's ignoreDifferences covers the field.
func (v variation) ignoredBy(rule ignore.Rule, destination string) bool {
	id := v.object.ID
	if id.Namespace == "" {
		id.Namespace = destination
	}
	if !rule.Selects(id) {
		return false
	}
	// One list entry has several spellings, so each side is spelt by position.
	differing := positions(v.path, v.object.Fields)
	ignored, _ := rule.Paths(v.object.Fields) // an expression that cannot be run covers nothing
	return slices.ContainsFunc(ignored, func(path fieldpath.Path) bool {
		prefix := positions(path, v.object.Fields)
		return len(prefix) <= len(differing) && slices.Equal(prefix, differing[:len(prefix)])
	})
}

func positions(path fieldpath.Path, at manifest.Value) (tokens []string) {
	for _, step := range path {
		entries, _ := at.([]manifest.Value)
		if step.Kind == fieldpath.Match {
			step.Index = slices.IndexFunc(entries, step.Matches)
		}
		if step.Kind == fieldpath.Key || step.Index < 0 || step.Index >= len(entries) {
			tokens = append(tokens, step.Key)
			at = manifest.At(at, step.Key)
		} else {
			tokens = append(tokens, strconv.Itoa(step.Index))
			at = entries[step.Index]
		}
	}
	return tokens
}
