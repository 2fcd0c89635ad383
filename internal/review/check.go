// Package review judges a change before it ships: [Check] says whether it is sound, and [Diff] what it does.
package review

import (
	"context"
	"slices"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/review/charts"
)

// CheckOptions steers [Check].
type CheckOptions struct {
	// Base, if set, is the revision that the branch is to be merged into. The branch must then leave the output
	// directory alone, instead of keeping it up to date.
	Base       string
	AllowEmpty bool
	Charts     fleet.ChartOptions
}

const nothingChecked = "nothing was checked"

// Check renders the selection and judges the output directory by it. It writes nothing.
func Check(ctx context.Context, f *fleet.Fleet, options CheckOptions) (Verdict, error) {
	touched, err := touchedSince(ctx, f, options.Base)
	if err != nil {
		return Verdict{}, err
	}
	plan, err := f.Plan(ctx)
	if err == nil && options.Base != "" && !options.AllowEmpty {
		err = f.RefuseEmptying(plan) // publish would refuse it, when it is too late to mend the branch
	}
	if err != nil {
		return Verdict{}, problem.WithOutcome(err, nothingChecked)
	}

	verdict := Verdict{Dir: f.Out, Subject: plan.Render.Size()}
	if options.Base == "" {
		f.Observer.Warn(strayWarnings(f.Out, plan))
		verdict.OfPlan(plan.Plan, "fleetgen eval")
	} else {
		verdict.ofBranch(touched, options.Base)
	}
	if options.Charts.Enabled {
		if err := checkCharts(ctx, f, options, plan.Render, &verdict); err != nil {
			return Verdict{}, problem.WithOutcome(err, nothingChecked)
		}
	}
	return verdict, nil
}

// touchedSince lists the files of the output directory that the branch has changed since it left base.
func touchedSince(ctx context.Context, f *fleet.Fleet, base string) ([]string, error) {
	if base == "" {
		return nil, nil
	}
	repo, revision, err := f.Revision(ctx, base)
	if err != nil {
		return nil, err
	}
	fork, err := repo.ForkPoint(ctx, revision)
	if err != nil {
		return nil, err
	}
	touched, err := repo.Touched(ctx, fork, files.RealPath(f.Out))
	return slices.DeleteFunc(touched, func(path string) bool { return !f.Selection.Shard.HasPath(path) }), err
}

// strayWarnings names the foreign manifests that are no findings, because nothing would apply them.
func strayWarnings(dir string, plan *fleet.Plan) problem.List {
	var strays []string
	for _, file := range plan.Foreign {
		if !file.Applied {
			strays = append(strays, file.Path)
		}
	}
	return fleet.FileWarnings(dir, strays, "not written by fleetgen, and outside every leaf's folder")
}

func checkCharts(ctx context.Context, f *fleet.Fleet, options CheckOptions, rendered *render.Render, v *Verdict) error {
	renderers, err := f.OpenCharts(ctx, options.Charts, options.Base)
	if err != nil {
		return err
	}
	defer renderers.Close()
	rendered = rendered.WithNeighbours()
	installations, err := f.RenderCharts(ctx, renderers.After, rendered.Leaves)
	if err != nil {
		return err
	}
	f.Observer.Warn(fleet.ChartWarnings(installations))
	result := charts.Check(rendered, installations)
	v.Subject += ", " + problem.Count(result.Releases, "Helm release", "Helm releases")
	for _, finding := range result.Findings {
		if concernsShard(finding, f.Selection.Shard) {
			v.Causes = append(v.Causes, finding)
		}
	}
	v.Lint, err = lint.OfCharts(ctx, lint.State{Fleet: f, Leaves: rendered.Leaves, Charts: installations})
	for _, finding := range v.Lint.Findings {
		if finding.Severity == rulenames.Error {
			v.Causes = append(v.Causes, finding)
		}
	}
	v.Lint.Findings = slices.DeleteFunc(v.Lint.Findings, func(finding problem.Finding) bool {
		return finding.Severity == rulenames.Error
	})
	return err
}

// concernsShard is false for a finding that is only about other shards' leaves.
func concernsShard(finding problem.Finding, shard tree.Shard) bool {
	return len(finding.Leaves) == 0 || slices.ContainsFunc(finding.Leaves, func(name string) bool {
		id, isLeaf := tree.ParseID(name)
		return !isLeaf || shard.HasCluster(id.Cluster)
	})
}
