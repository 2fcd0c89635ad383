package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/deploy/publish"
	"fleetgen/internal/report"
)

type publishCommand struct {
	console  *console
	scope    scopeFlags
	renderer *renderFlags
	options  publish.Options
}

func newPublishCommand(console *console) *cobra.Command {
	c := &publishCommand{console: console}
	command := &cobra.Command{
		Use:   "publish [PATH]",
		Short: "Render the committed fleet, commit out/ and push it",
		Long: `Render the whole fleet as it is committed, and push one commit that changes only the output
directory. If the remote branch has newer sources than HEAD, those are rendered, so an older render
never replaces a newer one. The checkout stays as it is.

The commit is signed if commit.gpgSign is set. It has no marker that skips CI; GitLab gets the push
option ci.skip. A failure says so if it is worth running again. Needs git 2.30 or later.`,
		Example: `  fleetgen publish
  fleetgen publish deploy/fleet --branch main`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(command *cobra.Command, paths []string) error {
			err := c.run(command.Context(), paths)
			if _, explained := errors.AsType[problem.Outcome](err); err == nil || explained {
				return err
			}
			return problem.WithOutcome(err, "nothing was published")
		},
	}
	flags := command.Flags()
	flags.StringVar(&c.options.Remote, "remote", "origin", "the `NAME` or URL of the remote")
	flags.StringVar(&c.options.Branch, "branch", "", "the `BRANCH` to publish to (default: the current one)")
	addOutFlag(command, &c.scope.out)
	c.renderer = addRenderFlags(command, console)
	addAllowEmptyFlag(command, &c.options.AllowEmpty)
	return command
}

func (c *publishCommand) run(ctx context.Context, paths []string) error {
	target, err := c.renderer.open(c.scope.of(paths))
	if err != nil {
		return err
	}
	result, err := publish.Publish(ctx, target, c.options)
	if err != nil {
		return err
	}
	c.console.result("%s", report.Published(result))
	return nil
}
