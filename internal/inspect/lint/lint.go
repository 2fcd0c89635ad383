// Package lint finds what renders without an error and is still likely to be a mistake.
//
// Each rule is in a file rule_NAME.go: here if it judges rendered objects, and in package sourcerules
// if it judges the sources. Package rulenames lists them all.
package lint

import (
	"cmp"
	"context"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/inspect/lint/sourcerules"
)

// Result is what lint found in a selection.
type Result struct {
	Findings    []problem.Finding // one for each cause, sorted by place
	Notes       []string          // on what else the findings may lack
	Unchecked   []Unchecked
	Leaves      int // how many are selected
	ProjectRoot string
}

// Options steers [Run].
type Options struct {
	KubeVersion string // in place of every cluster's own
	Charts      fleet.ChartOptions
}

// Run applies every rule to the selected leaves.
func Run(ctx context.Context, f *fleet.Fleet, options Options) (Result, error) {
	f = f.WorkTree() // a change that will break a later stage must fail in its own pull request
	leaves, err := f.Tree.Select(f.Selection)
	if err != nil {
		// A misnamed module is the likely reason why nothing matched.
		return Result{}, append(problem.From(f.CheckLayout()), problem.From(err)...)
	}
	var whole *render.Render
	var read fleetSources
	var readErr error
	parallel.Together(
		func() { whole, err = renderWhole(ctx, f) },
		func() { read, readErr = readSources(f, leaves) },
	)
	if err != nil {
		return Result{}, err
	}
	if readErr != nil {
		return Result{}, problem.WithOutcome(readErr, "nothing was linted")
	}
	for i := range whole.Leaves {
		whole.Leaves[i].KubeVersion = cmp.Or(options.KubeVersion, whole.Leaves[i].KubeVersion)
	}
	state := State{Fleet: f, Leaves: whole.Leaves}
	if options.Charts.Enabled {
		if state.Charts, err = renderCharts(ctx, state, options.Charts); err != nil {
			return Result{}, problem.WithOutcome(err, "nothing was linted")
		}
	}
	result, err := applyRules(ctx, state, read)
	if err != nil {
		return Result{}, problem.WithOutcome(err, "nothing was linted")
	}
	result.Leaves = len(leaves)
	result.ProjectRoot = tree.ProjectRoot(f.Tree.Dir, f.Out)
	return result, nil
}

// renderCharts renders the charts in the selection's clusters, since they may bring CRDs, Namespaces and policies.
func renderCharts(ctx context.Context, state State, options fleet.ChartOptions) ([]fleet.Installation, error) {
	f := state.Fleet
	renderers, err := f.OpenCharts(ctx, options, "")
	if err != nil {
		return nil, err
	}
	defer renderers.Close()
	clusters := map[string]bool{}
	for _, leaf := range state.Leaves {
		clusters[leaf.ClusterName] = clusters[leaf.ClusterName] || f.Selection.Matches(leaf.ID)
	}
	leaves := slices.DeleteFunc(slices.Clone(state.Leaves), func(l render.Leaf) bool { return !clusters[l.ClusterName] })
	installations, err := f.RenderCharts(ctx, renderers.After, leaves)
	aboutSelection{f.Observer, f.Selection}.Warn(fleet.ChartWarnings(installations))
	if err != nil {
		return nil, err
	}
	return installations, fleet.ChartFaults(installations).Err()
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

// fleetSources is what lint can learn without the render.
type fleetSources struct {
	directives    *directives
	badDirectives []problem.Finding
	input         *sourcerules.Input // but for its baseline
}

func readSources(f *fleet.Fleet, leaves []tree.Leaf) (read fleetSources, err error) {
	index := sources.New(f.Tree)
	read.directives = newDirectives(index)
	if read.badDirectives, err = read.directives.mistakesIn(f, leaves); err != nil {
		return read, err
	}
	read.input = &sourcerules.Input{Fleet: f, Sources: index, Leaves: leaves, Off: read.directives.offFor(leaves)}
	return read, read.input.Prepare()
}

func applyRules(ctx context.Context, state State, read fleetSources) (Result, error) {
	// The objects are judged while Pkl runs the probes.
	var inObjects []judged
	var inPolicies, inSources []problem.Finding
	read.input.Baseline = fleet.NewBaseline(state.Leaves)
	jobs := []func() error{
		func() (err error) {
			inObjects, inPolicies, err = judgeSelection(ctx, state, read.directives, read.input.Off)
			return err
		},
		func() (err error) {
			inSources, err = sourcerules.Check(ctx, read.input)
			return err
		},
	}
	if err := parallel.Each(ctx, len(jobs), len(jobs), func(i int) error { return jobs[i]() }); err != nil {
		return Result{}, err
	}
	if err := traceUpstream(ctx, state.Fleet, inObjects); err != nil {
		return Result{}, err
	}
	others := slices.Concat(read.badDirectives, inPolicies, inSources, missingSealedKeys(state))
	return read.directives.result(inObjects, others)
}

func judgeSelection(
	ctx context.Context, state State, directives *directives, off map[problem.Rule]bool,
) (inObjects []judged, inPolicies []problem.Finding, err error) {
	j, err := newJudge(ctx, state, directives)
	if err != nil {
		return nil, nil, err
	}
	selected := map[tree.ID]bool{}
	for i := range state.Leaves {
		selected[state.Leaves[i].ID] = state.Fleet.Selection.Matches(state.Leaves[i].ID)
	}
	for _, installation := range state.Charts {
		selected[installation.Owner.ID] = state.Fleet.Selection.Matches(installation.Owner.ID)
	}
	results, err := j.flawed(ctx, request{leaves: selected, off: off})
	if err != nil {
		return nil, nil, err
	}
	clashes, err := possibleClashes(state, off[rulenames.PossibleClash])
	return append(results, clashes...), slices.Concat(j.policyFiles.mistakes, mistypedPolicies(j)), err
}

// result traces flaws to the sources, silences them and the other findings, and makes one finding of each cause.
func (d *directives) result(inObjects []judged, others []problem.Finding) (Result, error) {
	findings := problem.Merge(d.silence(slices.Concat(findingsOf(inObjects, d.index), others)))
	sortFindings(findings)
	return Result{Findings: findings, Unchecked: d.uncheckedIn(inObjects)}, d.readErr
}

// sortLeaves does not compare as text, which would put a-b/prod/eu before a/prod/eu.
func sortLeaves(leaves []string) {
	slices.SortFunc(leaves, func(a, b string) int { return leafID(a).Compare(leafID(b)) })
}

func sortFindings(findings []problem.Finding) {
	for _, finding := range findings {
		sortLeaves(finding.Leaves)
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
