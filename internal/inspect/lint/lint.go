// Package lint finds what renders without an error and is still likely to be a mistake.
//
// Each rule is in a file rule_NAME.go: here if it judges rendered objects, and in package overrides
// if it judges the sources. Package catalog lists them all.
package lint

import (
	"cmp"
	"context"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint/sourcerules"
)

// Result is what lint found in a selection.
type Result struct {
	Findings    []problem.Finding // one for each cause, sorted by place
	Leaves      int               // how many are selected
	ProjectRoot string
}

// Run applies every rule to the selected leaves.
func Run(ctx context.Context, f *fleet.Fleet) (Result, error) {
	leaves, err := f.Tree.Select(f.Selection)
	if err != nil {
		// A misnamed module is the likely reason why nothing matched.
		return Result{}, append(problem.From(f.CheckLayout()), problem.From(err)...)
	}
	whole, err := renderWhole(ctx, f)
	if err != nil {
		return Result{}, err
	}
	findings, err := applyRules(ctx, f, leaves, whole)
	if err != nil {
		return Result{}, problem.WithOutcome(err, "nothing was linted")
	}
	return Result{Findings: findings, Leaves: len(leaves), ProjectRoot: tree.ProjectRoot(f.Tree.Dir, f.Out)}, nil
}

// renderWhole renders unselected leaves too: only that tells which of them share a cluster with the selection.
func renderWhole(ctx context.Context, f *fleet.Fleet) (*render.Render, error) {
	whole, err := f.Whole().Observed(aboutSelection{f.Observer, f.Selection}).Render(ctx)
	switch {
	case err == nil:
		return whole, nil
	case f.Selection.All():
		return nil, problem.WithOutcome(err, "nothing was linted")
	}
	return nil, problem.WithOutcome(err, "nothing was linted: a selection is judged beside all other leaves")
}

// aboutSelection drops the warnings that are only about other leaves.
type aboutSelection struct {
	fleet.Observer
	selection tree.Selection
}

func (o aboutSelection) Warn(warnings problem.List) {
	isSelected := func(leaf string) bool { return o.selection.Matches(leafID(leaf)) }
	o.Observer.Warn(slices.DeleteFunc(warnings, func(warning problem.Problem) bool {
		return len(warning.Leaves) > 0 && !slices.ContainsFunc(warning.Leaves, isSelected)
	}))
}

// applyRules lets a rule report a cause once for each leaf, and without regard to directives.
func applyRules(
	ctx context.Context, f *fleet.Fleet, leaves []tree.Leaf, whole *render.Render,
) ([]problem.Finding, error) {
	index := sources.New(f.Tree)
	directives := newDirectives(index)
	badDirectives, err := directives.mistakesIn(f, leaves)
	if err != nil {
		return nil, err
	}
	off := directives.offFor(leaves)

	all, err := newFleetObjects(ctx, f, whole, directives)
	if err != nil {
		return nil, err
	}
	inObjects := checkObjects(all, f.Selection, index, off)

	baseline := fleet.NewBaseline(whole.Leaves)
	input := &sourcerules.Input{Fleet: f, Sources: index, Leaves: leaves, Baseline: baseline, Off: off}
	inSources, err := sourcerules.Check(ctx, input)
	if err != nil {
		return nil, err
	}

	findings := problem.Merge(directives.silence(slices.Concat(inObjects, badDirectives, inSources)))
	sortFindings(findings)
	return findings, directives.readErr
}

func sortFindings(findings []problem.Finding) {
	for _, finding := range findings {
		// Not as text, which would put a-b/prod/eu before a/prod/eu.
		slices.SortFunc(finding.Leaves, func(a, b string) int { return leafID(a).Compare(leafID(b)) })
	}
	slices.SortFunc(findings, func(a, b problem.Finding) int {
		return cmp.Or(
			cmp.Compare(a.File, b.File),
			cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Message, b.Message),
		)
	})
}

// leafID reads a name that [tree.ID.String] wrote.
func leafID(name string) tree.ID {
	id, _ := tree.ParseID(name)
	return id
}
