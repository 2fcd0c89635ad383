package review

import (
	"context"
	"fmt"
	"slices"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/git"
	"fleetgen/internal/inspect/lint"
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
	// Errors are those that lint finds in the new side's objects, and not in the old side's.
	Errors []problem.Finding
	// Rollout is nil in a fleet without stages. With it, the fields above are what changes now.
	Rollout *Rollout

	files []diff.File
	now   []diff.File // in a comparison of what follows on promotion, the files of what changes now
}

// Diff compares the render of the selection with the output directory, or with a revision's own render.
func Diff(ctx context.Context, f *fleet.Fleet, options DiffOptions) (*Changes, error) {
	if options.Base == "" {
		return againstOut(ctx, f, options)
	}
	return againstBase(ctx, f, options)
}

// side is a fleet and its render at one time.
type side struct {
	fleet  *fleet.Fleet
	render *render.Render
	// published means that the side is the output directory, and not what the fleet renders.
	published bool
}

func (s side) state() lint.State {
	return lint.State{Fleet: s.fleet, Leaves: s.render.WithNeighbours().Leaves}
}

// compareStaged compares what changes now, and then what does on promotion. base is nil for a published old side.
func (c *Changes) compareStaged(ctx context.Context, old, current side, base *git.Snapshot, options DiffOptions) error {
	if err := c.compare(ctx, old, current, options); err != nil {
		return err
	}
	if err := c.addRollout(ctx, old, current, base, options); err != nil {
		return problem.WithOutcome(err, NothingCompared)
	}
	return nil
}

// compare fills in all that follows from the files and the two sides.
func (c *Changes) compare(ctx context.Context, old, current side, options DiffOptions) (err error) {
	before, after := old.state(), current.state()
	if options.Charts.Enabled {
		if before.Charts, after.Charts, err = renderCharts(ctx, old, current, options); err != nil {
			return problem.WithOutcome(err, NothingCompared)
		}
	}
	// This comes first, since the comparison of charts writes over what varies in their objects.
	brought, err := lint.NewErrors(ctx, before, after)
	if err != nil {
		return problem.WithOutcome(err, NothingCompared)
	}
	c.Errors = append([]problem.Finding{}, brought.Findings...)
	c.Notes = append(c.Notes, brought.Notes...)

	switched, err := current.fleet.SwitchedCharts(ctx, c.files, current.render.Leaves)
	if err != nil {
		return problem.WithOutcome(err, NothingCompared)
	}
	c.Notes = append(c.Notes, switchNotes(switched, options.Charts.Enabled)...)
	if !options.Charts.Enabled {
		before.Charts = slices.DeleteFunc(switched, func(each fleet.Installation) bool { return !each.Rendered() })
	}
	workloads := charts.Compare(before.Charts, after.Charts)
	for _, cause := range workloads.Skipped {
		c.Notes = append(c.Notes, fmt.Sprintf("the workloads of %s are not compared, because in %s, %s",
			problem.Some(cause.Leaves, 3), c.Against, cause.Message))
	}
	c.Incomplete = len(workloads.Skipped) > 0
	c.files = withoutArrived(append(c.files, workloads.Files...), c.now)
	if c.Result, err = c.surroundings(ctx, old, current).Compare(c.files); err != nil {
		return problem.WithOutcome(err, NothingCompared)
	}
	workloads.MaskValues(c.Result)
	return nil
}

// DiffOfPlan is what carrying out a plan changes.
func DiffOfPlan(plan *fleet.Plan) (*diff.Result, error) {
	return diff.Fleet{ClusterNames: clusterNames(plan.Render), Partial: plan.Partial}.Compare(render.PairPlan(plan.Plan))
}

// DiffOfRenders compares two renders of a whole fleet.
func DiffOfRenders(old, current *render.Render) (*diff.Result, error) {
	return diff.Fleet{ClusterNames: clusterNames(old, current)}.Compare(render.Pair(old, current))
}

func againstOut(ctx context.Context, f *fleet.Fleet, options DiffOptions) (*Changes, error) {
	plan, err := f.Plan(ctx)
	if err != nil {
		return nil, problem.WithOutcome(err, NothingCompared)
	}
	changes := &Changes{files: render.PairPlan(plan.Plan), Against: problem.Folder(f.Out)}
	for _, refusal := range problem.From(f.RefuseEmptying(plan)) {
		changes.Notes = append(changes.Notes, refusal.Message+", so `eval` needs --allow-empty")
	}
	f.Observer.Warn(fleet.FileWarnings(f.Out, plan.ForeignPaths(), "not written by fleetgen, and not compared"))
	old := side{fleet: f, render: plan.Render.Published(plan.Plan), published: true}
	return changes, changes.compareStaged(ctx, old, side{fleet: f, render: plan.Render}, nil, options)
}

func againstBase(ctx context.Context, f *fleet.Fleet, options DiffOptions) (*Changes, error) {
	repo, base, err := f.Revision(ctx, options.Base)
	if err != nil {
		return nil, err
	}
	// git copies the revision while Pkl renders the work tree.
	var snapshot *git.Snapshot
	var renderPast func() (*render.Render, *fleet.Fleet, error)
	extracted := make(chan error)
	go func() {
		out := files.RealPath(f.Out)
		f.Observer.Warn(fleet.BehindWarning(ctx, repo, base, out))
		var err error
		if snapshot, err = repo.Extract(ctx, base); err == nil {
			renderPast = f.PrepareAt(ctx, snapshot)
		}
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
	past, earlier, err := renderPast()
	if err != nil {
		return nil, err
	}
	changes := &Changes{files: render.Pair(past, current), Against: base.Name}
	if earlier == nil {
		changes.Notes = []string{base.Name + " has no fleet in " + problem.Folder(f.Tree.Dir) + ", so everything is new"}
	}
	old := side{fleet: earlier, render: past}
	return changes, changes.compareStaged(ctx, old, side{fleet: f, render: current}, snapshot, options)
}

// renderCharts renders the charts of both sides. One that fails on the new side is an error.
func renderCharts(
	ctx context.Context, old, current side, options DiffOptions,
) (before, after []fleet.Installation, err error) {
	f := current.fleet
	renderers, err := f.OpenCharts(ctx, options.Charts, options.Base)
	if err != nil {
		return nil, nil, err
	}
	defer renderers.Close()
	if after, err = f.RenderCharts(ctx, renderers.After, current.render.Leaves); err != nil {
		return nil, nil, err
	}
	f.Observer.Warn(fleet.ChartWarnings(after))
	if faults := fleet.ChartFaults(after); len(faults) > 0 {
		return nil, nil, faults
	}
	if old.fleet != nil {
		before, err = old.fleet.RenderCharts(ctx, renderers.Before, old.render.Leaves)
	}
	return before, after, err
}
