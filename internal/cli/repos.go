package cli

import (
	"context"

	"github.com/spf13/cobra"

	"fleetgen/internal/git/repos"
)

// repoFlags says where the git repositories that Argo CD would read are.
type repoFlags struct{ dirs assignments }

func addRepoFlag(command *cobra.Command) *repoFlags {
	flags := &repoFlags{dirs: assignments{form: "URL=DIR"}}
	command.Flags().Var(&flags.dirs, "repo", "read a git repository from a local directory; repeatable")
	return flags
}

// open adds the mappings to options. The caller must Close the set.
func (f *repoFlags) open(ctx context.Context, options repos.Options) (*repos.Set, error) {
	options.Dirs = f.dirs.values
	return repos.New(ctx, options)
}
