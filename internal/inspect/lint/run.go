package lint

import (
	"cmp"
	"context"
	"slices"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
)

// Run applies the rules on objects, and checks, to the selection. whole is the render of the entire fleet:
// what a leaf points at may come from any other. Run fills in the input's Render and Off.
func Run(ctx context.Context, input Input, whole *render.Render, checks ...Check) ([]Finding, error) {
	sources := newSources(input.Fleet)
	modules, err := sources.ofSelection(&input)
	if err != nil {
		return nil, err
	}
	input.Off = sources.offFor(input.Leaves)
	input.Render = &render.Render{Leaves: slices.DeleteFunc(slices.Clone(whole.Leaves), func(leaf render.Leaf) bool {
		return !input.Selection.Matches(leaf.ID)
	})}

	findings, err := checkObjects(ctx, &input, whole, sources)
	if err != nil {
		return nil, err
	}
	for _, m := range modules {
		findings = append(findings, m.mistakes...)
	}
	for _, check := range checks {
		found, err := check(ctx, &input)
		if err != nil {
			return nil, err
		}
		findings = append(findings, found...)
	}

	var heard []Finding
	for _, finding := range findings {
		if rest, left := sources.silence(finding); left {
			heard = append(heard, rest)
		}
	}
	return merge(heard), sources.err
}

// merge makes one finding of each cause, and sorts them by place.
func merge(findings []Finding) (merged []Finding) {
	type cause struct {
		rule    Rule
		file    string
		line    int
		message string
	}
	positions := map[cause]int{}
	for _, finding := range findings {
		key := cause{finding.Rule, finding.File, finding.Line, finding.Message}
		if finding.computed && finding.Line > 0 {
			key.message = ""
		}
		position, seen := positions[key]
		if !seen {
			positions[key] = len(merged)
			finding.Leaves = slices.Clone(finding.Leaves)
			merged = append(merged, finding)
			continue
		}
		first := &merged[position]
		first.Leaves = append(first.Leaves, finding.Leaves...)
		if finding.Message != first.Message {
			first.Similar = append(first.Similar, finding.Message)
		}
	}
	for i := range merged {
		slices.SortFunc(merged[i].Leaves, tree.ID.Compare)
		slices.Sort(merged[i].Similar)
		merged[i].Leaves, merged[i].Similar = slices.Compact(merged[i].Leaves), slices.Compact(merged[i].Similar)
	}
	slices.SortFunc(merged, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
	return merged
}
