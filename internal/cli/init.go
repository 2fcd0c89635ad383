package cli

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"fleetgen/internal/author/scaffold"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/templates"
)

type initCommand struct {
	console        *console
	upgrade, force bool
	ci             string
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
  fleetgen init --upgrade`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              func(_ *cobra.Command, args []string) error { return c.run(cmp.Or(append(args, ".")...)) },
	}
	command.Flags().BoolVar(&c.upgrade, "upgrade", false, "renew the templates; refuses to lose local edits")
	command.Flags().BoolVar(&c.force, "force", false, "with --upgrade: overwrite local edits")
	command.Flags().StringVar(&c.ci, "ci", "", "also write the pipeline for `SERVICE`: github or gitlab")
	command.MarkFlagsMutuallyExclusive("ci", "upgrade")
	return command
}

func (c *initCommand) run(dir string) error {
	dir, err := filepath.Abs(dir)
	switch {
	case err != nil:
		return err
	case c.upgrade:
		return c.renew(dir)
	case c.force:
		return errors.New("--force goes with --upgrade; a plain init never overwrites anything")
	case c.ci != "":
		return c.addPipeline(dir)
	}
	return c.create(dir)
}

func (c *initCommand) create(dir string) error {
	created, err := scaffold.Init(dir, templates.FS())
	if err != nil {
		return err
	}
	templatesDir := filepath.Join(dir, "templates")
	c.console.result("created %s", problem.Folder(templatesDir))
	for _, path := range created {
		if inside, err := filepath.Rel(templatesDir, path); err != nil || !filepath.IsLocal(inside) {
			c.console.result("created %s", problem.Path(path))
		}
	}
	c.console.Note("Render it with: fleetgen eval %s", problem.Path(filepath.Join(dir, "fleet")))
	return nil
}

// addPipeline leaves an existing fleet and its templates alone.
func (c *initCommand) addPipeline(dir string) error {
	fleet, _, missing := tree.Locate([]string{filepath.Join(dir, "fleet")})
	if missing != nil {
		fleet, _, missing = tree.Locate([]string{dir})
	}
	if missing != nil {
		fleet = filepath.Join(dir, "fleet")
	}
	pipeline, err := scaffold.PlanPipeline(c.ci, dir, fleet)
	if err == nil && missing != nil {
		err = c.create(dir)
	}
	if err != nil {
		return err
	}
	if pipeline.Exists {
		c.console.result("%s is up to date", problem.Path(pipeline.Path))
	} else {
		if err := pipeline.Create(); err != nil {
			return err
		}
		c.console.result("created %s", problem.Path(pipeline.Path))
	}
	if pipeline.Include != "" {
		c.console.Note(".gitlab-ci.yml was left as it is. Add this to it:\n  include:\n    - local: %s", pipeline.Include)
	}
	c.console.Note("Set FLEETGEN_URL and FLEETGEN_SHA256 in %s; its first lines say what else it needs.", problem.Path(pipeline.Path))
	return nil
}

func (c *initCommand) renew(dir string) error {
	upgraded, err := scaffold.Upgrade(dir, templates.FS(), c.force)
	if err != nil {
		return err
	}
	for _, path := range upgraded.Written {
		c.console.result("updated %s", problem.Path(path))
	}
	for _, path := range upgraded.Removed {
		c.console.result("removed %s", problem.Path(path))
	}
	if len(upgraded.Written)+len(upgraded.Removed) == 0 {
		c.console.result("%s is up to date", problem.Folder(filepath.Join(dir, "templates")))
	}
	return nil
}
