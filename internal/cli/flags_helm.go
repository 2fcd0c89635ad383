package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"fleetgen/internal/fleet"
)

// repoFlags says where the git repositories that Argo CD would read are.
type repoFlags struct{ dirs assignments }

func addRepoFlag(command *cobra.Command) *repoFlags {
	flags := &repoFlags{dirs: assignments{form: "URL=DIR"}}
	command.Flags().Var(&flags.dirs, "repo", "read a git repository from a local directory; repeatable")
	return flags
}

// helmFlags make a command render the charts of its Applications too.
type helmFlags struct {
	repos   *repoFlags
	enabled bool
}

func addHelmFlags(command *cobra.Command, usage string) *helmFlags {
	flags := &helmFlags{repos: addRepoFlag(command)}
	command.Flags().BoolVar(&flags.enabled, "helm", false, usage)
	// The render flags are there already, and two of them bound Helm too.
	command.Flags().Lookup("timeout").Usage += "; if given, for each chart too, instead of 5m"
	command.Flags().Lookup("max-memory").Usage = "memory limit for each Pkl or Helm process"
	return flags
}

func (f *helmFlags) validate() error {
	if !f.enabled && len(f.repos.dirs.values) > 0 {
		return errors.New("--repo has no effect without --helm")
	}
	return nil
}

func (f *helmFlags) options() fleet.ChartOptions {
	return fleet.ChartOptions{Enabled: f.enabled, RepoDirs: f.repos.dirs.values}
}
