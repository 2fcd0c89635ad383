package diff

import (
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// EntryStep picks a list's entry by its name, as a diff does, or by its index if names do not tell the entries apart.
// The list is the value of a field called listName.
func EntryStep(listName string, list []manifest.Value, index int) fieldpath.Step {
	if keyed, hasKeys := (place{name: listName}).matchByKey(nil, list); hasKeys {
		return fieldpath.Step{Kind: fieldpath.Match, Match: keyed.after[index]}
	}
	return fieldpath.Step{Kind: fieldpath.Index, Index: index}
}
