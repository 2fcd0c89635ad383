package cli

import (
	"context"
	"path/filepath"
	"runtime"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"fleetgen/internal/author/change"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/report/page"
	"fleetgen/internal/review/overview"
)

type reportCommand struct {
	console  *console
	scope    *scopeFlags
	renderer *renderFlags
	base     *revisionName
	file     string
}

func newReportCommand(console *console) *cobra.Command {
	c := &reportCommand{console: console}
	command := &cobra.Command{
		Use:   "report [PATH...] -o FILE",
		Short: "Write the fleet as one HTML page",
		Long: `Write one self-contained page: apps by envs or stages with their versions, each leaf's objects,
what differs between leaves and which line sets it, and lint's findings about the objects.
With --base it has the whole diff too.

The page shows the desired state, and makes no request. Secret values are masked before they go in.

Exit codes: 0 written, whatever it shows; 2 failure.`,
		Example: `  fleetgen report -o fleet.html
  fleetgen report --env prod -o prod.html
  fleetgen report --base origin/main... -o change.html`,
		RunE: func(command *cobra.Command, paths []string) error { return c.run(command.Context(), paths) },
	}
	c.scope = addScopeFlags(command)
	c.renderer = addRenderFlags(command, console)
	c.renderer.addUnpinned(command)
	c.base = addBaseFlag(command, "add the diff against this git revision; REF... is where the branch left it")
	command.Flags().StringVarP(&c.file, "output", "o", "", "the `FILE` to write, whose name ends in .html")
	_ = command.MarkFlagRequired("output")         // fails only for an unknown flag
	_ = command.MarkFlagFilename("output", "html") // likewise
	return command
}

func (c *reportCommand) run(ctx context.Context, paths []string) error {
	file, err := filepath.Abs(c.file)
	if err != nil {
		return err
	}
	if !overview.IsPageName(file) { // so a slip replaces no source
		return problem.In(file, "the name of a report must end in .html")
	}
	defer runtime.KeepAlive(collectSooner())
	target, err := c.renderer.open(c.scope.of(paths))
	if err != nil {
		return err
	}
	gathered, err := overview.Of(ctx, target, string(*c.base))
	if err != nil {
		return err
	}
	text, err := page.HTML(gathered)
	if err != nil {
		return err
	}
	var write change.Set
	write.Replace(file, text)
	if _, err := write.Apply(); err != nil {
		return err
	}
	leaves := problem.Count(len(gathered.Leaves), "leaf", "leaves")
	c.console.result("%s: %s, %s", problem.Path(file), leaves, humanize.Bytes(uint64(len(text))))
	return nil
}
