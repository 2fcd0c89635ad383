package helm

import (
	"slices"
	"strconv"

	"fleetgen/internal/kube/argocd/ignore"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

func (w variation) ignoredBy(rule ignore.Rule, destination string) bool {
	id := w.object.ID
	if id.Namespace == "" {
		id.Namespace = destination
	}
	if !rule.Selects(id) {
		return false
	}
	// One list entry has several spellings, so each side is spelt by position.
	differing := positions(w.path, w.object.Fields)
	ignored, _ := rule.Paths(w.object.Fields) // an expression that cannot be run covers nothing
	return slices.ContainsFunc(ignored, func(path fieldpath.Path) bool {
		prefix := positions(path, w.object.Fields)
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
			tokens, at = append(tokens, step.Key), manifest.At(at, step.Key)
		} else {
			tokens, at = append(tokens, strconv.Itoa(step.Index)), entries[step.Index]
		}
	}
	return tokens
}
