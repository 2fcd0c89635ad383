package lint

import (
	"context"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/kube/manifest"
)

// OfCharts applies the rules to the objects of the selected leaves' charts.
func OfCharts(ctx context.Context, state State) (Result, error) {
	withCharts := map[tree.ID]bool{}
	for _, each := range state.Charts {
		if len(each.Releases) > 0 && state.Fleet.Selection.Matches(each.Owner.ID) {
			withCharts[each.Owner.ID] = true
		}
	}
	if len(withCharts) == 0 {
		return Result{}, nil
	}
	notes, err := state.addNeighbours(ctx, withCharts)
	if err != nil {
		return Result{}, err
	}
	directives := newDirectives(sources.New(state.Fleet.Tree))
	j, err := newJudge(ctx, state, directives)
	if err != nil {
		return Result{}, err
	}
	off := directives.offFor(leavesOf(withCharts))
	results, err := j.flawed(ctx, request{leaves: withCharts, chartsOnly: true, off: off})
	if err != nil {
		return Result{}, err
	}
	result, err := directives.result(results, j.policyFiles.mistakesAbove(withCharts))
	result.Notes = notes
	return result, err
}

// OfObjects applies the rules on objects to the selected leaves, and none of those on sources, which evaluate again.
func OfObjects(ctx context.Context, state State) (Result, error) {
	leaves, err := state.Fleet.Tree.Select(state.Fleet.Selection)
	if err != nil {
		return Result{}, err
	}
	directives := newDirectives(sources.New(state.Fleet.Tree))
	inObjects, inPolicies, err := judgeSelection(ctx, state, directives, directives.offFor(leaves))
	if err == nil {
		err = traceUpstream(ctx, state.Fleet, inObjects)
	}
	if err != nil {
		return Result{}, err
	}
	return directives.result(inObjects, append(inPolicies, missingSealedKeys(state)...))
}

// OfPolicyFiles lists the mistakes in the policy files, each with the selected leaves below it.
func OfPolicyFiles(ctx context.Context, state State) (Result, error) {
	directives := newDirectives(sources.New(state.Fleet.Tree))
	j, err := newJudge(ctx, state, directives)
	if err != nil {
		return Result{}, err
	}
	return directives.result(nil, j.policyFiles.mistakes)
}

// NewErrors lists the errors in the selected leaves' objects that are there after a change, and were not before it.
// Before, the fleet is nil if there was none.
func NewErrors(ctx context.Context, before, after State) (Result, error) {
	shared, err := sharedKindsOf(ctx, after)
	if err != nil {
		return Result{}, err
	}
	affected := affectedLeaves(before, after, shared)
	after.addReimported(affected, before)
	policies, err := changedPolicies(ctx, before, after)
	if err != nil || len(affected)+len(policies) == 0 {
		return Result{}, err
	}
	after.addGoverned(affected, policies)
	notes, err := after.addNeighbours(ctx, affected)
	if err != nil {
		return Result{}, err
	}
	directives := newDirectives(sources.New(after.Fleet.Tree))
	off := directives.offFor(leavesOf(affected))
	for _, entry := range rulenames.Entries {
		off[entry.Rule] = off[entry.Rule] || entry.Severity != rulenames.Error
	}
	current, err := after.errorsIn(ctx, affected, directives, off)
	if err != nil {
		return Result{}, err
	}

	faulty := map[tree.ID]bool{}
	for _, result := range current {
		faulty[result.object.leaf.ID] = true
	}
	if len(faulty) > 0 && before.Fleet != nil {
		before.addUnselected(after)
		before.borrowModules(after)
		earlier, err := before.errorsIn(ctx, faulty, newDirectives(sources.New(before.Fleet.Tree)), off)
		if ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		if err != nil { // the change may be the one that mends it
			notes = append(notes, "the old side cannot be judged, so the errors may not all be new")
		}
		removeKnown(current, earlier)
	}
	mistakes, err := after.mistakesInPolicies(ctx, policies, directives)
	if err != nil {
		return Result{}, err
	}
	if err := traceUpstream(ctx, after.Fleet, current); err != nil {
		return Result{}, err
	}
	result, err := directives.result(current, mistakes)
	result.Notes = notes
	return result, err
}

func leavesOf(ids map[tree.ID]bool) (leaves []tree.Leaf) {
	for id := range ids {
		leaves = append(leaves, tree.Leaf{ID: id})
	}
	return leaves
}

// addNeighbours adds the unselected leaves that share a cluster with some leaves. It returns notes on those that fail.
func (s *State) addNeighbours(ctx context.Context, ids map[tree.ID]bool) (notes []string, err error) {
	of := slices.DeleteFunc(slices.Clone(s.Leaves), func(leaf render.Leaf) bool { return !ids[leaf.ID] })
	neighbours, broken, err := s.Fleet.Neighbours(ctx, of, s.Leaves)
	s.Leaves = slices.Concat(s.Leaves, neighbours)
	if len(broken) > 0 {
		notes = []string{"objects are judged without the CRDs, Namespaces and policies of unselected leaves " +
			"that do not render: " + problem.Some(broken, 3)}
	}
	return notes, err
}

// addUnselected takes it that the leaves which are not compared stay as they are.
func (s *State) addUnselected(other State) {
	known := map[tree.ID]bool{}
	for _, leaf := range s.Leaves {
		known[leaf.ID] = true
	}
	s.Leaves = slices.Clip(s.Leaves)
	for _, leaf := range other.Leaves {
		if !known[leaf.ID] && !other.Fleet.Selection.Matches(leaf.ID) {
			s.Leaves = append(s.Leaves, leaf)
		}
	}
}

// borrowModules gives the files that were read from the output directory the modules that render them now.
// Only a module leads to the imported CRDs.
func (s *State) borrowModules(other State) {
	modules := map[string]string{}
	for _, leaf := range other.Leaves {
		for _, file := range leaf.Files {
			modules[file.Path] = file.Module
		}
	}
	s.Leaves = slices.Clone(s.Leaves)
	for i, leaf := range s.Leaves {
		s.Leaves[i].Files = slices.Clone(leaf.Files)
		for j, file := range leaf.Files {
			if file.Module == "" {
				s.Leaves[i].Files[j].Module = modules[file.Path]
			}
		}
	}
}

// errorsIn judges some of the leaves, and returns the objects that have errors.
func (s State) errorsIn(
	ctx context.Context, ids map[tree.ID]bool, directives *directives, off map[problem.Rule]bool,
) ([]judged, error) {
	shared, err := sharedKindsOf(ctx, s)
	if err != nil {
		return nil, err
	}
	// Of the other leaves, only the files that have a say are parsed.
	s.Leaves = slices.Clone(s.Leaves)
	for i, leaf := range s.Leaves {
		if !ids[leaf.ID] {
			s.Leaves[i].Files = shared.among(leaf.Files)
		}
	}
	j, err := newJudge(ctx, s, directives)
	if err != nil {
		return nil, err
	}
	results, err := j.flawed(ctx, request{leaves: ids, off: off})
	for i := range results {
		results[i].flaws = slices.DeleteFunc(results[i].flaws, func(f flaw) bool {
			return f.unchecked != "" || f.severity != rulenames.Error
		})
	}
	return slices.DeleteFunc(results, func(result judged) bool { return len(result.flaws) == 0 }), err
}

// removeKnown knows an error again by its leaf, object, rule and message, wherever its line has moved.
func removeKnown(current, earlier []judged) {
	type identity struct {
		leaf    tree.ID
		object  manifest.ID
		rule    problem.Rule
		message string
	}
	identify := func(o *object, f flaw) identity { return identity{o.leaf.ID, o.ID, f.rule, f.message} }
	known := map[identity]int{}
	for _, result := range earlier {
		for _, f := range result.flaws {
			known[identify(result.object, f)]++
		}
	}
	for i, result := range current {
		current[i].flaws = slices.DeleteFunc(result.flaws, func(f flaw) bool {
			known[identify(result.object, f)]--
			return known[identify(result.object, f)] >= 0
		})
	}
}
