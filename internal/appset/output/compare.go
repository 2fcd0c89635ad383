package output

import (
	"maps"
	"slices"

	"fleetgen/internal/appset/expand"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/review/digest"
)

// Pair lines up two expansions for a diff in which each Application is an owner, called set/name.
// The notes tell what a policy holds back.
func Pair(old, current expand.Expansion) (pairs []diff.File, notes []string, err error) {
	before, err := filesOf(old)
	if err != nil {
		return nil, nil, err
	}
	after, err := filesOf(current)
	if err != nil {
		return nil, nil, err
	}
	notes = honourPolicies(current.Sets, after, before)
	either := maps.Clone(before)
	maps.Copy(either, after)
	for _, name := range slices.Sorted(maps.Keys(either)) {
		was, is := before[name], after[name]
		if was.data != nil && is.data != nil && was.set != is.set {
			// One set deletes it, and the other creates it anew.
			pairs = append(pairs, diff.File{Owner: was.set + "/" + applicationOf(name), Path: name, Old: was.data})
			was.data = nil
		}
		owner := either[name].set + "/" + applicationOf(name)
		pairs = append(pairs, diff.File{Owner: owner, Path: name, Old: was.data, New: is.data})
	}
	return pairs, notes, nil
}

// Fates says what becomes of the workloads of the Applications that a plan removes. The owners are paths.
func Fates(plan *outdir.Plan) ([]digest.Removal, error) {
	var removed []diff.File
	for _, change := range plan.Changes {
		if change.Action == outdir.Remove {
			removed = append(removed, diff.File{Owner: change.Path, Path: change.Path, Old: change.Old})
		}
	}
	result, err := diff.Compare(removed)
	if err != nil {
		return nil, err
	}
	noFate := func(removal digest.Removal) bool { return removal.Fate == "" }
	return slices.DeleteFunc(digest.Removals(result), noFate), nil
}
