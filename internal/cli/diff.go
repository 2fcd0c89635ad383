package cli

import (
	"context"
	"runtime"

	"github.com/spf13/cobra"

	"fleetgen/internal/report"
	"fleetgen/internal/review"
)

type diffCommand struct {
	console  *console
	scope    *scopeFlags
	renderer *renderFlags
	format   *choice
	base     *revisionName
	helm     *helmFlags
	between  bool
}

func newDiffCommand(console *console) *cobra.Command {
	c := &diffCommand{console: console}
	command := &cobra.Command{
		Use:   "diff [PATH...]",
		Short: "Show what would change, against out/ or a git revision",
		Long: `Compare the render with the output directory or, with --base, with what a git revision's
own sources render. Objects are compared as data, the same change on many leaves is shown once,
and Secret values never appear. Writes nothing.

It also lists the errors that lint finds in the objects, if the old side did not have them.

In a fleet with rollout it shows what changes now, and then what each pinned stage gets on
promotion: all that waits or, with --base, what this change adds to that.

--helm also runs helm template on both sides, and shows what changes in the charts' objects.

--between LEAF LEAF compares two leaves with each other, apart from their own names.

Exit codes: 0 no changes, 1 changes or new errors, 2 failure.`,
		Example: `  fleetgen diff
  fleetgen diff fleet/chat --env prod
  fleetgen diff --helm                                    # the charts' workloads too
  fleetgen diff --base HEAD                               # what is not committed yet
  fleetgen diff --base origin/main... --format markdown   # this branch, as a comment
  fleetgen diff --between chat/qa/eu-west-1 chat/prod/eu-west-1`,
		RunE: func(command *cobra.Command, paths []string) error {
			if c.between {
				return c.runBetween(command, paths)
			}
			return c.run(command.Context(), paths)
		},
	}
	c.scope = addScopeFlags(command)
	addShardFlag(command, c.scope)
	c.renderer = addRenderFlags(command, console)
	c.renderer.addUnpinned(command)
	c.format = addDiffFormatFlag(command)
	c.base = addBaseFlag(command, "compare with this git revision; REF... is where the branch left it")
	c.helm = addHelmFlags(command, "compare what the Applications' charts render, too")
	command.Flags().BoolVar(&c.between, "between", false, "compare the two leaves that are given, by path or by name")
	return command
}

func addDiffFormatFlag(command *cobra.Command) *choice {
	return addFormatFlag(command, "text", "markdown", "json")
}

func (c *diffCommand) run(ctx context.Context, paths []string) error {
	if err := c.helm.validate(); err != nil {
		return err
	}
	defer runtime.KeepAlive(collectSooner())
	target, err := c.renderer.open(c.scope.of(paths))
	if err != nil {
		return err
	}
	changes, err := review.Diff(ctx, target, review.DiffOptions{Base: string(*c.base), Charts: c.helm.options()})
	if err != nil {
		return err
	}
	err = c.console.comparison(report.ComparisonOf(changes), c.format.value)
	if err == nil && changes.Incomplete {
		return errFindings
	}
	return err
}

// comparison prints a diff, and fails if it is not empty.
func (c *console) comparison(comparison report.Comparison, format string) error {
	switch format {
	case "json":
		data, err := report.DiffJSON(comparison)
		if err != nil {
			return err
		}
		_, _ = c.stdout.Write(data) // the stream keeps any failure
	case "markdown":
		c.stdout.print(report.DiffMarkdown(comparison))
	default:
		c.stdout.print(c.stdoutStyle.Diff(comparison))
	}
	if !comparison.Empty() || len(comparison.Errors) > 0 || !comparison.Rollout.Empty() {
		return errFindings
	}
	return nil
}
