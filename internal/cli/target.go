package cli

import (
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"fleetgen/internal/fleet/tree"
)

// target is the part of a fleet that a command works on.
type target struct {
	fleet     *tree.Fleet
	selection tree.Selection
	out       string // absolute
	root      string // of the sandbox, if the fleet is a snapshot of another revision
}

// targetFlags, with the PATH arguments, pick a target.
type targetFlags struct {
	apps, envs, clusters globs
	out                  string
	shard                shardFlag
}

func addTargetFlags(command *cobra.Command) *targetFlags {
	flags := &targetFlags{}
	flags.addLevel(command, &flags.apps, "app", func(id tree.ID) string { return id.App })
	flags.addLevel(command, &flags.envs, "env", func(id tree.ID) string { return id.Env })
	flags.addLevel(command, &flags.clusters, "cluster", func(id tree.ID) string { return id.Cluster })
	command.Flags().StringVarP(&flags.out, "out", "m", "", "output `DIR` (default: out/ beside a fleet named fleet, else inside it)")
	_ = command.MarkFlagDirname("out") // fails only for an unknown flag
	command.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	return flags
}

func (f *targetFlags) addLevel(command *cobra.Command, patterns *globs, level string, nameOf func(tree.ID) string) {
	command.Flags().Var(patterns, level, "select the leaves whose "+level+" matches; repeatable")
	_ = command.RegisterFlagCompletionFunc(level, func(_ *cobra.Command, paths []string, _ string) ([]string, cobra.ShellCompDirective) {
		var names []string
		if found, err := f.open(paths); err == nil {
			for _, leaf := range found.fleet.Leaves {
				names = append(names, nameOf(leaf.ID))
			}
		}
		slices.Sort(names)
		return slices.Compact(names), cobra.ShellCompDirectiveNoFileComp
	})
}

func (f *targetFlags) open(paths []string) (*target, error) {
	dir, prefixes, err := tree.Locate(paths)
	if err != nil {
		return nil, err
	}
	out := tree.DefaultOut(dir)
	if f.out != "" {
		if out, err = filepath.Abs(f.out); err != nil {
			return nil, err
		}
	}
	fleet, err := tree.Walk(dir, out)
	if err != nil {
		return nil, err
	}
	selection := tree.Selection{Prefixes: prefixes, Apps: f.apps, Envs: f.envs, Clusters: f.clusters}
	selection.Shard = f.shard.of(fleet, selection)
	return &target{fleet: fleet, selection: selection, out: out}, nil
}

// addFleetFlag is for commands whose arguments are no paths.
func addFleetFlag(command *cobra.Command, dir *string) {
	command.Flags().StringVar(dir, "fleet", "", "the fleet's `DIR` (default: ./fleet if it exists, else .)")
	_ = command.MarkFlagDirname("fleet") // fails only for an unknown flag
}

// openFleet opens the fleet that --fleet names.
func openFleet(dir string) (*target, error) {
	if dir == "" {
		return new(targetFlags).open(nil)
	}
	return new(targetFlags).open([]string{dir})
}
