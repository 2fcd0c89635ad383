package cli

import (
	"github.com/spf13/cobra"

	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/tree"
)

type listedLeaf struct {
	Leaf    string `json:"leaf"`
	App     string `json:"app"`
	Env     string `json:"env"`
	Cluster string `json:"cluster"`
}

func newListCommand(console *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "list [PATH...]",
		Short: "List the leaves, without evaluating them",
		Example: `  fleetgen list
  fleetgen list --env prod --cluster 'eu-*'
  fleetgen list fleet/chat --format json`,
	}
	scope, format := addScopeFlags(command), addFormatFlag(command, "text", "json")
	command.RunE = func(_ *cobra.Command, paths []string) error {
		target, err := fleet.Open(scope.of(paths), fleet.Settings{Observer: console})
		if err != nil {
			return err
		}
		leaves, err := target.List()
		if err != nil {
			return err
		}
		printLeaves(console, leaves, format.value)
		return nil
	}
	return command
}

func printLeaves(console *console, leaves []tree.Leaf, format string) {
	if format == "text" {
		for _, leaf := range leaves {
			console.result("%s", leaf)
		}
		return
	}
	listed := make([]listedLeaf, len(leaves))
	for i, leaf := range leaves {
		listed[i] = listedLeaf{Leaf: leaf.String(), App: leaf.App, Env: leaf.Env, Cluster: leaf.Cluster}
	}
	console.json(listed)
}
