// Package sourcerules finds the parts of a fleet's sources that do nothing, or not what they seem to.
//
// One pass evaluates a copy of the sources with probes in it. What is then said to be removable or
// movable is first removed or moved in another copy, and must render the same bytes.
package sourcerules

import (
	"context"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/edit"
)

// Input is what the rules on sources are given.
type Input struct {
	Fleet    *fleet.Fleet
	Sources  *sources.Index
	Leaves   []tree.Leaf           // the selected ones
	Baseline fleet.Baseline        // of those at least
	Off      map[problem.Rule]bool // rules whose findings would be dropped anyway

	modules *moduleSet // once prepared
}

// Prepare reads and parses the modules ahead of [Check]. It needs no Baseline, so it can run beside the render.
func (in *Input) Prepare() (err error) {
	in.modules, err = findModules(in)
	return err
}

// probingRules each plant their probes, and return a function that judges what the probes have sent.
var probingRules = []struct {
	name  problem.Rule
	plant func(*probeSet, *moduleSet) (judge func() []problem.Finding)
}{
	{rulenames.DeadPredicate, deadPredicates},
	{rulenames.MistypedKey, mistypedKeys},
	{rulenames.SwallowedDefault, swallowedDefaults},
	{rulenames.SkippedSymlink, skippedSymlinks},
	{rulenames.UnreadVariable, unreadVariables},
	{rulenames.EmptyBlock, emptyBlocks},
}

// Check applies the rules on sources. It judges a module only if every leaf that uses it is selected.
func Check(ctx context.Context, input *Input) ([]problem.Finding, error) {
	findings, fixes, err := check(ctx, input)
	for _, fix := range fixes {
		findings = append(findings, fix.Finding)
	}
	return findings, err
}

// check returns the findings that have no fix, and the fixes of the others.
func check(ctx context.Context, input *Input) (_ []problem.Finding, _ []Fix, err error) {
	set := input.modules
	if set == nil {
		if set, err = findModules(input); err != nil {
			return nil, nil, err
		}
	}
	probes := &probeSet{root: input.Fleet.Tree.Dir, probes: map[string]*observation{}, edits: map[*module][]edit.Edit{}}
	var judges []func() []problem.Finding
	for _, rule := range probingRules {
		if !input.Off[rule.name] {
			judges = append(judges, rule.plant(probes, set))
		}
	}
	images := plantImageEntries(probes, set)
	var repeats []watched
	if !input.Off[rulenames.RedundantOverride] {
		repeats = plantRepeats(probes, set)
	}
	unchecked, err := probes.run(ctx, input)
	if err != nil {
		return nil, nil, err
	}

	findings := slices.Concat(unchecked, set.unchecked(), set.unused(), images.dead())
	for _, judge := range judges {
		findings = append(findings, judge()...)
	}
	if !input.Off[rulenames.RedundantOverride] {
		repeats = append(repeats, images.repeats()...)
	}
	redundant, untried, err := redundantOverrides(ctx, input, repeats)
	if err != nil {
		return nil, nil, err
	}
	var shared []Fix
	if !input.Off[rulenames.BelongsInParent] {
		shared, err = sharedOverrides(ctx, input, set, repeats)
	}
	return append(findings, untried...), append(redundant, shared...), err
}
