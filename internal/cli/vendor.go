package cli

import (
	"context"

	"github.com/spf13/cobra"

	"fleetgen/internal/author/vendoring"
	"fleetgen/internal/report"
)

type vendorCommand struct {
	console  *console
	scope    *scopeFlags
	renderer *renderFlags
	repos    *repoFlags
	dryRun   bool
}

func newVendorCommand(console *console) *cobra.Command {
	v := &vendorCommand{console: console}
	command := &cobra.Command{
		Use:   "vendor [PATH...]",
		Short: "Copy the charts that the fleet renders into the repository",
		Long: `Fetch each chart that says render = true, with its dependencies, into vendored-charts/ in
the fleet's directory, and lock their hashes and Helm's version. Other commands render
such a chart from that copy alone. If a selected leaf does not render, nothing is written.

A run on the whole fleet also removes the copies that no leaf uses.`,
		Example: `  fleetgen vendor
  fleetgen vendor fleet/ingress --dry-run
  fleetgen vendor --repo https://git.example.com/acme/charts.git=../charts`,
		RunE: func(command *cobra.Command, paths []string) error { return v.run(command.Context(), paths) },
	}
	v.scope = addScopeFlags(command)
	v.renderer = addRenderFlags(command, console)
	v.repos = addRepoFlag(command)
	command.Flags().BoolVar(&v.dryRun, "dry-run", false, "fetch and render, say what would change, and write nothing")
	return command
}

func (v *vendorCommand) run(ctx context.Context, paths []string) error {
	target, err := v.renderer.open(v.scope.of(paths))
	if err != nil {
		return err
	}
	result, err := vendoring.Vendor(ctx, target, vendoring.Options{RepoDirs: v.repos.dirs.values, DryRun: v.dryRun})
	if err != nil {
		return err
	}
	v.console.transcript(report.Vendored(result))
	return nil
}
