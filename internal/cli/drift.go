package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/deploy/drift"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/report"
	"fleetgen/internal/review"
)

type driftCommand struct {
	console  *console
	scope    *scopeFlags
	renderer *renderFlags
	format   *choice
	helm     *helmFlags
	kube     kubeFlags
	options  drift.Options
}

func newDriftCommand(console *console) *cobra.Command {
	c := &driftCommand{console: console}
	command := &cobra.Command{
		Use:   "drift [PATH...]",
		Short: "Show where live clusters differ from the render, and who changed them",
		Long: `Compare the render with each selected cluster by server-side dry run, so that defaults and
controllers' fields make no noise. Reports changed and missing objects, objects that the server
would reject, that are no longer rendered, or that have two writers. Secret values never appear.
Writes nothing, but Kubernetes authorises a dry run as a write: the user needs patch and create.

A cluster is reached by the context of its name, or the cluster table's; never the current one.

Exit codes: 0 no drift, 1 drift or findings, 2 failure, even if only one cluster failed.`,
		Example: `  fleetgen drift
  fleetgen drift fleet/chat --env prod
  fleetgen drift --cluster eu-west-1 --context admin@eu
  fleetgen drift --helm --hub management      # the charts' objects and the Applications too
  fleetgen drift --format json`,
		RunE: func(command *cobra.Command, paths []string) error { return c.run(command.Context(), paths) },
	}
	c.scope = addScopeFlags(command)
	addShardFlag(command, c.scope)
	c.renderer = addRenderFlags(command, console)
	c.format = addDiffFormatFlag(command)
	c.helm = addHelmFlags(command, "compare what the Applications' charts render, too")
	c.kube.register(command)
	command.Flags().StringVar(&c.options.Hub, "hub", "", "compare the Applications too, in the Argo CD of this `CONTEXT`")
	command.Flags().BoolVar(&c.options.RenderedOnly, "rendered-only", false, "do not search the clusters for objects that are no longer rendered")
	return command
}

func (c *driftCommand) run(ctx context.Context, paths []string) error {
	plan, err := c.plan(ctx, paths)
	if err != nil {
		return err
	}
	config, err := c.kube.load(len(slices.DeleteFunc(slices.Clone(plan.Clusters), func(c drift.Cluster) bool { return c.IsHub })))
	if err != nil {
		return err
	}
	result := drift.Compare(ctx, plan.Clusters, func(target drift.Cluster) (*client.Client, error) {
		if target.IsHub {
			return config.Connect(target.Context, c.kube.timeout)
		}
		return c.kube.connect(config, render.Facts{ClusterName: target.Name, Context: target.Context})
	})
	if err := ctx.Err(); err != nil {
		return err
	}

	live := &report.Live{Clusters: result.Clusters}
	for _, finding := range result.Findings {
		live.Findings = append(live.Findings, report.LiveFinding(finding))
	}
	var failures problem.List
	for _, failure := range result.Failures {
		live.Failures = append(live.Failures, report.LiveFailure{Cluster: failure.Cluster, Message: failure.Err.Error()})
		failures = append(failures, problem.From(failure.Err)...)
	}
	err = c.console.comparison(report.Comparison{Result: &result.Result, Against: "live", Notes: notCompared(plan), Live: live}, c.format.value)
	switch {
	case err != nil && !errors.Is(err, errFindings):
		return err
	case len(failures) > 0:
		return problem.WithOutcome(failures, "not compared in full: "+problem.Some(live.Failed(), problem.MaxListed))
	case len(live.Findings) > 0:
		return errFindings
	}
	return err
}

func (c *driftCommand) plan(ctx context.Context, paths []string) (plan *drift.Plan, err error) {
	if err := c.helm.validate(); err != nil {
		return nil, err
	}
	target, err := c.renderer.open(c.scope.of(paths))
	if err != nil {
		return nil, err
	}
	rendered, err := target.Render(ctx)
	if err != nil {
		return nil, problem.WithOutcome(err, review.NothingCompared)
	}
	options := c.options
	options.Fleet, options.Selection = target.Tree, target.Selection
	if c.helm.enabled {
		charts, err := target.OpenCharts(ctx, c.helm.options(), "")
		if err != nil {
			return nil, problem.WithOutcome(err, review.NothingCompared)
		}
		defer charts.Close()
		options.Charts = charts.After
	}
	plan, err = drift.NewPlan(ctx, rendered, options)
	if err != nil {
		return nil, problem.WithOutcome(err, review.NothingCompared)
	}
	return plan, nil
}

func notCompared(plan *drift.Plan) (notes []string) {
	if len(plan.WithCharts) > 0 {
		notes = append(notes, fmt.Sprintf("not compared without --helm: the charts of %s", problem.Some(plan.WithCharts, 3)))
	}
	if plan.OnHub > 0 {
		notes = append(notes, fmt.Sprintf("not compared without --hub CONTEXT: %s in Argo CD's own cluster", problem.Count(plan.OnHub, "Application", "Applications")))
	}
	if plan.Unnamed > 0 {
		notes = append(notes, fmt.Sprintf("not compared: %s with only a generateName", problem.Count(plan.Unnamed, "object", "objects")))
	}
	return notes
}
