package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/git"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/report"
)

type diffCommand struct {
	console  *console
	targets  *targetFlags
	renderer *renderer
	format   *choice
	base     *revisionName
	helm     *helmFlags
}

func newDiffCommand(console *console) *cobra.Command {
	c := &diffCommand{console: console}
	command := &cobra.Command{
		Use:   "diff [PATH...]",
		Short: "Show what would change, against out/ or a git revision",
		Long: `Compare the render with the output directory or, with --base, with what a git revision's
own sources render. Objects are compared as data, the same change on many leaves is shown once,
and Secret values never appear. Writes nothing.

--helm also runs helm template on both sides, and shows what changes in the charts' objects.

Exit codes: 0 no changes, 1 changes, 2 failure.`,
		Example: `  fleetgen diff
  fleetgen diff fleet/chat --env prod
  fleetgen diff --helm                                    # the charts' workloads too
  fleetgen diff --base HEAD                               # what is not committed yet
  fleetgen diff --base origin/main... --format markdown   # this branch, as a comment`,
		RunE: func(command *cobra.Command, paths []string) error { return c.run(command.Context(), paths) },
	}
	c.targets = addTargetFlags(command)
	addShardFlag(command, c.targets, console)
	c.renderer = addRenderFlags(command, console)
	c.format = addDiffFormatFlag(command)
	c.base = addBaseFlag(command, "compare with this git revision; REF... is where the branch left it")
	c.helm = addHelmFlags(command, c.renderer, "compare what the Applications' charts render, too")
	return command
}

func addDiffFormatFlag(command *cobra.Command) *choice {
	return addFormatFlag(command, "text", "markdown", "json")
}

// sides is what is to be compared, and what to say about it.
type sides struct {
	files   []diff.File
	against string
	notes   []string
	// incomplete means that something was left out, so that an empty result proves nothing.
	incomplete bool
}

func (c *diffCommand) run(ctx context.Context, paths []string) error {
	if err := c.helm.validate(); err != nil {
		return err
	}
	target, err := c.targets.open(paths)
	if err != nil {
		return err
	}
	gather := c.againstOut
	if *c.base != "" {
		gather = c.againstBase
	}
	sides, err := gather(ctx, target)
	if err != nil {
		return err
	}
	if c.helm.enabled {
		if err := c.helm.addWorkloads(ctx, target, *c.base, &sides); err != nil {
			return closing(err, nothingCompared)
		}
	}
	result, err := diff.Compare(sides.files)
	if err != nil {
		return err
	}
	err = c.console.comparison(report.Comparison{Result: result, Against: sides.against, Notes: sides.notes}, c.format.value)
	if err == nil && sides.incomplete {
		return errFindings
	}
	return err
}

const nothingCompared = "nothing was compared"

func (c *diffCommand) againstOut(ctx context.Context, target *target) (sides, error) {
	_, plan, err := c.renderer.plan(ctx, target)
	if err != nil {
		return sides{}, closing(err, nothingCompared)
	}
	result := sides{files: render.PairPlan(plan), against: folderName(target.out)}
	for _, refusal := range problem.From(refuseEmptying(plan, target)) {
		result.notes = append(result.notes, refusal.Message+", so `eval` needs --allow-empty")
	}
	c.console.warnOfFiles(target.out, foreignPaths(plan), "not written by fleetgen, and not compared")
	return result, nil
}

func (c *diffCommand) againstBase(ctx context.Context, target *target) (sides, error) {
	repo, base, err := resolveBase(ctx, target.fleet.Dir, string(*c.base))
	if err != nil {
		return sides{}, err
	}
	var snapshot *git.Snapshot
	extracted := make(chan error)
	go func() {
		c.console.warnIfBehind(ctx, repo, base, tree.RealPath(target.out))
		var err error
		snapshot, err = repo.Extract(ctx, base, tree.RealPath(target.out))
		extracted <- err
	}()
	current, renderErr := c.renderer.render(ctx, target)
	if err := <-extracted; err != nil {
		return sides{}, err
	}
	defer snapshot.Close()
	if renderErr != nil {
		return sides{}, closing(renderErr, nothingCompared)
	}
	earlier, hasFleet, err := c.renderer.renderRevision(ctx, snapshot, target)
	if err != nil {
		return sides{}, err
	}
	result := sides{files: render.Pair(earlier, current), against: base.Name}
	if !hasFleet {
		result.notes = []string{fmt.Sprintf("%s has no fleet in %s, so everything is new", base.Name, folderName(target.fleet.Dir))}
	}
	return result, nil
}

// comparison prints a diff, and fails if it is not empty.
func (c *console) comparison(comparison report.Comparison, format string) error {
	switch format {
	case "json":
		data, err := report.DiffJSON(comparison)
		if err != nil {
			return err
		}
		c.stdout.print(string(data))
	case "markdown":
		c.stdout.print(report.DiffMarkdown(comparison))
	default:
		c.stdout.print(c.stdoutStyle.Diff(comparison))
	}
	if !comparison.Empty() {
		return errFindings
	}
	return nil
}
