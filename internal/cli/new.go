package cli

import (
	"github.com/spf13/cobra"

	"fleetgen/internal/author/scaffold"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/tree"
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
			var clusters scaffold.ClusterSource
			if selector.Selector != nil {
				clusters = func(envs []tree.ID) (map[tree.ID][]string, error) {
					return selectClusters(command.Context(), target, envs, selector)
				}
			}
			added, err := scaffold.New(target.Tree, patterns, clusters)
			if err != nil {
				return err
			}
			for _, path := range added.Existing {
				console.Note("%s is already there", problem.Path(path))
			}
			for _, path := range added.Created {
				console.result("created %s", problem.Path(path))
			}
			return nil
		},
	}
	addFleetFlag(command, &fleetDir)
	command.Flags().VarP(&selector, "selector", "l", "pick clusters from the cluster table by their labels, as kubectl does")
	renderer = addRenderFlags(command, console)
	return command
}
