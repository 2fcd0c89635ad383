package cli

import (
	"github.com/spf13/cobra"

	"fleetgen/internal/author/scaffold"
	"fleetgen/internal/fleet"
	"fleetgen/internal/report"
)

func newNewCommand(console *console) *cobra.Command {
	var fleetDir string
	var selector labelSelector
	var renderer *renderFlags
	command := &cobra.Command{
		Use:   "new LEAF...",
		Short: "Create leaves",
		Long: `Create a leaf, whose module says only ` + "`amends \"...\"`" + `, for each APP/ENV/CLUSTER.
A glob stands for the apps, envs or clusters that are already there. Existing leaves are left alone.

With --selector, the last part of each pattern picks from the matching clusters of the cluster table.`,
		Example: `  fleetgen new chat/dev/us-east-1
  fleetgen new '*/prod/eu-west-1'    # every app that has a prod
  fleetgen new --selector region=eu 'chat/prod/*'`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, patterns []string) error {
			target, err := renderer.open(fleet.In(fleetDir))
			if err != nil {
				return err
			}
			added, err := scaffold.New(command.Context(), target, patterns, selector.Selector)
			if err != nil {
				return err
			}
			console.transcript(report.AddedLeaves(added))
			return nil
		},
	}
	addFleetFlag(command, &fleetDir)
	command.Flags().VarP(&selector, "selector", "l",
		"pick clusters from the cluster table by their labels, as kubectl does")
	renderer = addRenderFlags(command, console)
	return command
}
