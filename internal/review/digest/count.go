package digest

import (
	"slices"

	"fleetgen/internal/kube/diff"
)

// Tally counts by action.
type Tally struct{ Changed, Added, Removed int }

// Counts is the size of a diff.
type Counts struct {
	Owners, Objects Tally
	Dangerous       int // objects with a danger, on the whole or on a field
}

func isDangerous(field diff.Field) bool { return len(field.Dangers) > 0 }

// Count measures a diff. An owner that is added or removed does not also count as changed.
func Count(result *diff.Result) Counts {
	counts := Counts{Owners: Tally{Added: len(result.AddedOwners), Removed: len(result.RemovedOwners)}}
	changed := map[string]bool{}
	for _, object := range result.Objects {
		changed[object.Owner] = true
		switch object.Action {
		case diff.Added:
			counts.Objects.Added++
		case diff.Removed:
			counts.Objects.Removed++
		default:
			counts.Objects.Changed++
		}
		if len(object.Dangers) > 0 || slices.ContainsFunc(object.Fields, isDangerous) {
			counts.Dangerous++
		}
	}
	for _, owner := range slices.Concat(result.AddedOwners, result.RemovedOwners) {
		delete(changed, owner)
	}
	counts.Owners.Changed = len(changed)
	return counts
}
