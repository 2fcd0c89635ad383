package lint

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// policyTexts holds the files that are, or were meant as, policy files, by their paths in the fleet.
type policyTexts map[string][]byte

func policyTextsOf(ctx context.Context, state State) (policyTexts, error) {
	texts := policyTexts{}
	if state.Fleet == nil {
		return texts, nil
	}
	paths, err := state.Fleet.PolicyCandidates(ctx)
	for _, path := range paths {
		name, _ := files.Relative(state.Fleet.Tree.Dir, path)
		texts[name], _ = manifest.ReadRegular(path) // bad-policy reports what cannot be read
	}
	return texts, err
}

// changedPolicies returns the paths, as they are after a change, of the policy files that it adds, edits or removes.
func changedPolicies(ctx context.Context, before, after State) (changed []string, err error) {
	if before.Fleet == after.Fleet {
		return nil, nil
	}
	old, err := policyTextsOf(ctx, before)
	if err != nil {
		return nil, err
	}
	current, err := policyTextsOf(ctx, after)
	for _, side := range []policyTexts{old, current} {
		for name := range side {
			if (old[name] == nil) != (current[name] == nil) || !bytes.Equal(old[name], current[name]) {
				changed = append(changed, filepath.Join(after.Fleet.Tree.Dir, name))
			}
		}
	}
	return changed, err
}

// addGoverned adds the selected leaves below some policy files.
func (s State) addGoverned(leaves map[tree.ID]bool, paths []string) {
	for _, leaf := range s.Fleet.Tree.Leaves {
		governs := func(path string) bool { return files.Within(filepath.Dir(path), leaf.Dir) }
		if s.Fleet.Selection.Matches(leaf.ID) && slices.ContainsFunc(paths, governs) {
			leaves[leaf.ID] = true
		}
	}
}

// mistakesInPolicies finds what is wrong with some of the policy files.
func (s State) mistakesInPolicies(ctx context.Context, paths []string, d *directives) ([]problem.Finding, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	j, err := newJudge(ctx, s, d)
	if err != nil {
		return nil, err
	}
	isElsewhere := func(mistake problem.Finding) bool { return !slices.Contains(paths, mistake.File) }
	return slices.DeleteFunc(j.policyFiles.mistakes, isElsewhere), nil
}

// objects returns what the files hold, as far as they can be read.
func (t policyTexts) objects() (objects []manifest.Object) {
	for _, text := range t {
		parsed, _ := manifest.Parse(text) // bad-policy reports it
		objects = append(objects, parsed...)
	}
	return objects
}
