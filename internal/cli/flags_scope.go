package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/tree"
)

// scopeFlags, with the PATH arguments, pick a fleet and its leaves.
type scopeFlags struct {
	apps, envs, clusters globs
	out                  string
	shard                shardFlag
}

func addScopeFlags(command *cobra.Command) *scopeFlags {
	flags := &scopeFlags{}
	flags.addLevel(command, &flags.apps, "app", func(id tree.ID) string { return id.App })
	flags.addLevel(command, &flags.envs, "env", func(id tree.ID) string { return id.Env })
	flags.addLevel(command, &flags.clusters, "cluster", func(id tree.ID) string { return id.Cluster })
	addOutFlag(command, &flags.out)
	command.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	return flags
}

func (f *scopeFlags) addLevel(command *cobra.Command, patterns *globs, level string, nameOf func(tree.ID) string) {
	command.Flags().Var(patterns, level, "select the leaves whose "+level+" matches; repeatable")
	complete := func(_ *cobra.Command, paths []string, _ string) ([]string, cobra.ShellCompDirective) {
		var names []string
		if found, err := fleet.Open(f.of(paths), fleet.Settings{}); err == nil {
			for _, leaf := range found.Tree.Leaves {
				names = append(names, nameOf(leaf.ID))
			}
		}
		slices.Sort(names)
		return slices.Compact(names), cobra.ShellCompDirectiveNoFileComp
	}
	_ = command.RegisterFlagCompletionFunc(level, complete) // fails only for an unknown flag
}

func (f *scopeFlags) of(paths []string) fleet.Scope {
	return fleet.Scope{
		Paths:    paths,
		Out:      f.out,
		Apps:     f.apps,
		Envs:     f.envs,
		Clusters: f.clusters,
		Shard:    f.shard.index,
		Shards:   f.shard.count,
	}
}

func addOutFlag(command *cobra.Command, dir *string) {
	const usage = "output `DIR` (default: out/ beside a fleet named fleet, else inside it)"
	command.Flags().StringVarP(dir, "out", "m", "", usage)
	_ = command.MarkFlagDirname("out") // fails only for an unknown flag
}

// addFleetFlag is for commands whose arguments are no paths.
func addFleetFlag(command *cobra.Command, dir *string) {
	command.Flags().StringVar(dir, "fleet", "", "the fleet's `DIR` (default: ./fleet if it exists, else .)")
	_ = command.MarkFlagDirname("fleet") // fails only for an unknown flag
}
