package cli

import (
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"fleetgen/internal/git"
	"fleetgen/internal/report"
	"fleetgen/internal/review/status"
)

func newStatusCommand(console *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "status [PATH...]",
		Short: "Show what waits for which stage, and what blocks it",
		Long: `Show a table of apps by stages, with the versions that each has, the commits that wait for it,
since when, and what blocks them. It is for a fleet with rollout. Writes nothing, and asks no cluster.

What waits is read from the remote's default branch as it was last fetched. A stage is shown
whole if one of its leaves is selected.

Exit codes: 0 shown, whatever waits; 2 failure.`,
		Example: `  fleetgen status
  fleetgen status fleet/chat
  fleetgen status --format markdown`,
	}
	scope := addScopeFlags(command)
	renderer := addRenderFlags(command, console)
	format := addDiffFormatFlag(command)
	command.RunE = func(command *cobra.Command, paths []string) error {
		defer runtime.KeepAlive(collectSooner())
		target, err := renderer.open(scope.of(paths))
		if err != nil {
			return err
		}
		result, err := status.Of(command.Context(), target, git.Revision{}, time.Now())
		if err != nil {
			return err
		}
		switch format.value {
		case "json":
			console.json(report.NewStatusJSON(result))
		case "markdown":
			console.stdout.print(report.StatusMarkdown(result))
		default:
			console.stdout.print(console.stdoutStyle.Status(result))
		}
		return result.Failure
	}
	return command
}
