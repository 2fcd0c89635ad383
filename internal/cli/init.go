package cli

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"fleetgen/internal/author/scaffold"
	"fleetgen/internal/report"
	"fleetgen/templates"
)

type initCommand struct {
	console        *console
	upgrade, force bool
	ci             scaffold.PipelineOptions
}

func newInitCommand(console *console) *cobra.Command {
	c := &initCommand{console: console}
	command := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write templates/ and a small working fleet/",
		Long: `Write the templates into DIR/templates and, unless there is one, a small fleet into DIR/fleet.
Commit both. The templates are then yours: a newer fleetgen changes them only with --upgrade.`,
		Example: `  fleetgen init
  fleetgen init deploy
  fleetgen init --ci github
  fleetgen init --ci gitlab --install-git https://git.example.com/tools/fleetgen.git --install-commit "$COMMIT"
  fleetgen init --upgrade`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              func(_ *cobra.Command, args []string) error { return c.run(cmp.Or(append(args, ".")...)) },
	}
	command.Flags().BoolVar(&c.upgrade, "upgrade", false, "renew the templates; refuses to lose local edits")
	command.Flags().BoolVar(&c.force, "force", false, "with --upgrade: overwrite local edits")
	flags := command.Flags()
	flags.StringVar(&c.ci.Service, "ci", "", "also write the pipeline for `SERVICE`: github or gitlab")
	flags.StringVar(&c.ci.URL, "install-url", "", "with --ci: download fleetgen's release archive from `URL`")
	flags.StringVar(&c.ci.SHA256, "install-sha256", "", "that archive's `CHECKSUM`")
	flags.StringVar(&c.ci.GitURL, "install-git", "", "with --ci: build fleetgen from the git repository at `URL`")
	flags.StringVar(&c.ci.Commit, "install-commit", "", "the whole `HASH` of the commit to build")
	flags.StringVar(&c.ci.TokenName, "install-token-name", "",
		"the `NAME` of the CI secret with a token for either URL (default "+scaffold.DefaultTokenName+")")
	command.MarkFlagsMutuallyExclusive("ci", "upgrade")
	return command
}

func (c *initCommand) run(dir string) error {
	dir, err := filepath.Abs(dir)
	switch {
	case err != nil:
		return err
	case c.ci.Service == "" && c.ci != scaffold.PipelineOptions{}:
		return errors.New("the --install flags go with --ci")
	case c.upgrade:
		return c.renew(dir)
	case c.force:
		return errors.New("--force goes with --upgrade; a plain init never overwrites anything")
	}
	done, err := c.create(dir)
	if err != nil {
		return err
	}
	c.console.transcript(report.Initialized(dir, done))
	return nil
}

func (c *initCommand) create(dir string) (scaffold.Initialized, error) {
	if c.ci.Service != "" {
		return scaffold.InitWithPipeline(dir, templates.FS(), c.ci)
	}
	return scaffold.Init(dir, templates.FS())
}

func (c *initCommand) renew(dir string) error {
	upgraded, err := scaffold.Upgrade(dir, templates.FS(), c.force)
	if err != nil {
		return err
	}
	c.console.transcript(report.Upgraded(dir, upgraded))
	return nil
}
