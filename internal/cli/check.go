package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/report"
)

type checkCommand struct {
	console    *console
	targets    *targetFlags
	renderer   *renderer
	format     *choice
	base       *revisionName
	helm       *helmFlags
	allowEmpty bool
}

func newCheckCommand(console *console) *cobra.Command {
	check := &checkCommand{console: console}
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Check that out/ is exactly what the fleet renders",
		Long: `Name each file in the output directory that is missing, stale, edited by hand, or not
fleetgen's but lying where a controller would apply it. Writes nothing.

--base is for pull requests in a repository where CI publishes out/. It checks instead that
the fleet renders, and that the branch has left out/ alone.

--helm also runs helm template on every Application's charts. It finds missing revisions,
rejected or unknown values, charts that never render the same, and objects with two owners.

Exit codes: 0 clean, 1 findings, 2 failure.`,
		Example: `  fleetgen check
  fleetgen check --env prod --format json
  fleetgen check --shard 2/4
  fleetgen check --base origin/main
  fleetgen check --helm --repo https://git.example.com/acme/charts.git=../charts`,
		RunE: func(command *cobra.Command, paths []string) error { return check.run(command.Context(), paths) },
	}
	check.targets = addTargetFlags(command)
	addShardFlag(command, check.targets, console)
	check.renderer = addRenderFlags(command, console)
	check.format = addFormatFlag(command, "text", "json")
	check.base = addBaseFlag(command, "check a branch that is to be merged into this git revision")
	check.helm = addHelmFlags(command, check.renderer, "render the Applications' charts with Helm, and check them")
	addAllowEmptyFlag(command, &check.allowEmpty)
	return command
}

func (c *checkCommand) run(ctx context.Context, paths []string) error {
	if err := c.helm.validate(); err != nil {
		return err
	}
	target, err := c.targets.open(paths)
	if err != nil {
		return err
	}
	var touched []string
	if *c.base != "" {
		if touched, err = touchedSince(ctx, string(*c.base), target); err != nil {
			return err
		}
	}
	rendered, plan, err := c.renderer.plan(ctx, target)
	if err == nil && *c.base != "" && !c.allowEmpty {
		err = refuseEmptying(plan, target) // publish would refuse it, when it is too late to mend the branch
	}
	if err != nil {
		return closing(err, "nothing was checked")
	}

	verdict := report.Verdict{Dir: target.out, Subject: fmt.Sprintf("%s, %s",
		report.Count(len(rendered.Leaves), "leaf", "leaves"), report.Count(rendered.FileCount(), "file", "files"))}
	if *c.base == "" {
		c.console.warnOfStrays(target.out, plan)
		verdict.OfPlan(plan, "fleetgen eval")
	} else {
		verdict.OfBranch(touched, string(*c.base))
	}
	if c.helm.enabled {
		if err := c.helm.check(ctx, target, *c.base, rendered.WithNeighbours(), &verdict); err != nil {
			return closing(err, "nothing was checked")
		}
		verdict.Causes = causesIn(target.selection.Shard, verdict.Causes)
	}
	return c.console.verdict(verdict, c.format.value)
}

func touchedSince(ctx context.Context, name string, target *target) ([]string, error) {
	repo, base, err := resolveBase(ctx, target.fleet.Dir, name)
	if err == nil {
		base, err = repo.ForkPoint(ctx, base)
	}
	if err != nil {
		return nil, err
	}
	touched, err := repo.Touched(ctx, base, tree.RealPath(target.out))
	return slices.DeleteFunc(touched, func(path string) bool { return !target.selection.Shard.HasPath(path) }), err
}

// verdict prints the outcome of a check, and fails if it has findings.
func (c *console) verdict(verdict report.Verdict, format string) error {
	if format == "json" {
		c.json(verdict.JSON())
	} else {
		c.stdout.print(c.stdoutStyle.Verdict(verdict))
	}
	if !verdict.Clean() {
		return errFindings
	}
	return nil
}
