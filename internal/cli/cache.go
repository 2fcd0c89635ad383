package cli

import (
	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/problem"
)

func newCacheCommand(console *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "cache",
		Short: "Manage the render cache",
		Long: `Renders are kept in the user's cache directory, or in $` + cache.DirVariable + `, up to 512 MiB
or $` + cache.SizeVariable + `. A leaf is evaluated again when the content of anything that it depends on changes.`,
		Example: `  fleetgen cache clean`,
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return problem.In("", "say what to do with the cache").WithHint("`fleetgen cache clean` empties it.")
		},
	}
	command.AddCommand(&cobra.Command{
		Use:     "clean",
		Short:   "Empty the cache, but keep the downloaded Pkl",
		Example: `  fleetgen cache clean`,
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			dir, err := cache.Dir()
			if err != nil {
				return err
			}
			freed, err := cache.Clean(dir)
			if err == nil {
				console.result("removed %s from %s", humanize.IBytes(uint64(freed)), dir)
			}
			return err
		},
	})
	return command
}
