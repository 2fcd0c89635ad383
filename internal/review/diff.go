package review

import (
	"context"
	"fmt"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/git"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/review/charts"
)

// NothingCompared is the outcome of a comparison that failed.
const NothingCompared = "nothing was compared"

// DiffOptions steers [Diff].
type DiffOptions struct {
	Base   string // a git revision to compare with, instead of the output directory
	Charts fleet.ChartOptions
}

// Changes is how the render differs from an earlier state.
type Changes struct {
	*diff.Result
	Against string // "out/", "origin/main"
	Notes   []string
	// Incomplete means that something was left out, so that an empty result proves nothing.
	Incomplete bool

	files     []diff.File
	workloads charts.Workloads
}

// Diff compares the render of the selection with the output directory, or with a revision's own render.
func Diff(ctx context.Context, f *fleet.Fleet, options DiffOptions) (changes *Changes, err error) {
	if options.Base == "" {
		changes, err = againstOut(ctx, f)
	} else {
		changes, err = againstBase(ctx, f, options.Base)
	}
	if err != nil {
		return nil, err
	}
	if options.Charts.Enabled {
		if err := changes.addCharts(ctx, f, options); err != nil {
			return nil, problem.WithOutcome(err, NothingCompared)
		}
	}
	if changes.Result, err = diff.Compare(changes.files); err != nil {
		return nil, err
	}
	changes.workloads.MaskValues(changes.Result)
	return changes, nil
}

// DiffOfPlan is what carrying out a plan changes.
func DiffOfPlan(plan *outdir.Plan) (*diff.Result, error) { return diff.Compare(render.PairPlan(plan)) }

func againstOut(ctx context.Context, f *fleet.Fleet) (*Changes, error) {
	plan, err := f.Plan(ctx)
	if err != nil {
		return nil, problem.WithOutcome(err, NothingCompared)
	}
	changes := &Changes{files: render.PairPlan(plan.Plan), Against: problem.Folder(f.Out)}
	for _, refusal := range problem.From(f.RefuseEmptying(plan)) {
		changes.Notes = append(changes.Notes, refusal.Message+", so `eval` needs --allow-empty")
	}
	f.Observer.Warn(fleet.FileWarnings(f.Out, plan.ForeignPaths(), "not written by fleetgen, and not compared"))
	return changes, nil
}

func againstBase(ctx context.Context, f *fleet.Fleet, name string) (*Changes, error) {
	repo, base, err := f.Revision(ctx, name)
	if err != nil {
		return nil, err
	}
	// git lists the revision while Pkl renders the work tree.
	var snapshot *git.Snapshot
	extracted := make(chan error)
	go func() {
		out := files.RealPath(f.Out)
		f.Observer.Warn(fleet.BehindWarning(ctx, repo, base, out))
		var err error
		snapshot, err = repo.Extract(ctx, base)
		extracted <- err
	}()
	current, renderErr := f.Render(ctx)
	if err := <-extracted; err != nil {
		return nil, err
	}
	defer snapshot.Close()
	if renderErr != nil {
		return nil, problem.WithOutcome(renderErr, NothingCompared)
	}
	earlier, hasFleet, err := f.RenderAt(ctx, snapshot)
	if err != nil {
		return nil, err
	}
	changes := &Changes{files: render.Pair(earlier, current), Against: base.Name}
	if !hasFleet {
		changes.Notes = []string{base.Name + " has no fleet in " + problem.Folder(f.Tree.Dir) + ", so everything is new"}
	}
	return changes, nil
}

// addCharts adds what the charts render to both sides.
func (c *Changes) addCharts(ctx context.Context, f *fleet.Fleet, options DiffOptions) error {
	renderers, err := f.OpenCharts(ctx, options.Charts, options.Base)
	if err != nil {
		return err
	}
	defer renderers.Close()
	workloads, err := charts.Compare(ctx, c.files, renderers.Before, renderers.After)
	f.Observer.Warn(workloads.Warnings)
	c.workloads = workloads
	c.files = append(c.files, workloads.Files...)
	for _, cause := range workloads.Skipped {
		c.Notes = append(c.Notes, fmt.Sprintf("the workloads of %s are not compared, because in %s, %s",
			problem.Some(cause.Leaves, 3), c.Against, cause.Message))
	}
	c.Incomplete = len(workloads.Skipped) > 0
	return err
}
