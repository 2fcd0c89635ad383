// Package bootstrap puts into a new cluster what Argo CD needs in order to run,
// in such a way that Argo CD can adopt it.
package bootstrap

import (
	"context"
	"fmt"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/kube/client"
)

// NothingApplied is the outcome of a run that ends before its first write.
const NothingApplied = "nothing was applied"

// Options steers [Run].
type Options struct {
	Access client.Access
	Hub    string // the context in which Argo CD runs, if that is another cluster
	NoRoot bool
	DryRun bool
	Charts fleet.ChartOptions

	// Show is given the plan as soon as there is one.
	Show func(*Plan)
	// Confirm is called before the first write. An error ends the run.
	Confirm func(context.Context, *Plan) error
}

// Result is what a run has done.
type Result struct {
	Cluster string
	Applied int // objects
}

// Run plans the bootstrap of the one cluster that is selected, and carries it out once that is confirmed.
// The result is nil after a dry run, or if there was nothing to write.
func Run(ctx context.Context, f *fleet.Fleet, options Options) (*Result, error) {
	plan, err := newPlan(ctx, f, options)
	if err != nil {
		return nil, problem.WithOutcome(err, NothingApplied)
	}
	options.Show(plan)
	writes := plan.Count(Create) + plan.Count(Update)
	if options.DryRun || writes == 0 {
		f.Observer.Note(NothingApplied)
		return nil, nil
	}
	if err := options.Confirm(ctx, plan); err != nil {
		return nil, problem.WithOutcome(err, NothingApplied)
	}
	result := &Result{Cluster: plan.Cluster.Name}
	err = plan.apply(ctx, func(step *Step) {
		if step.Writes() {
			result.Applied++
			f.Observer.Note("%sd %s", step.Action, step.Ref.ID())
		} else {
			f.Observer.Note("left %s: %s", step.Ref.ID(), step.Note)
		}
	})
	if err != nil {
		const partly = "%d of %d objects were applied; run the same command again to go on"
		return nil, problem.WithOutcome(err, fmt.Sprintf(partly, result.Applied, writes))
	}
	return result, nil
}
