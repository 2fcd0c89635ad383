package cli

import (
	"context"
	"errors"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/deploy/publish"
	"fleetgen/internal/fleet"
	"fleetgen/internal/git"
)

type publishCommand struct {
	console    *console
	scope      scopeFlags
	renderer   *renderFlags
	publisher  publish.Publisher
	allowEmpty bool
	fleet      string // as git spells it
	root       string // of the sandbox, likewise
}

func newPublishCommand(console *console) *cobra.Command {
	c := &publishCommand{console: console}
	command := &cobra.Command{
		Use:   "publish [PATH]",
		Short: "Render the committed fleet, commit out/ and push it",
		Long: `Render the whole fleet as it is committed, and push one commit that changes only the output
directory. If the remote branch has newer sources than HEAD, those are rendered, so an older render
never replaces a newer one. The checkout stays as it is, and a failed run is safe to repeat.`,
		Example: `  fleetgen publish
  fleetgen publish deploy/fleet --branch main`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(command *cobra.Command, paths []string) error {
			if err := c.run(command.Context(), paths); err != nil {
				return problem.WithOutcome(err, "publishing failed, and is safe to run again")
			}
			return nil
		},
	}
	command.Flags().StringVar(&c.publisher.Remote, "remote", "origin", "the `NAME` or URL of the remote")
	command.Flags().StringVar(&c.publisher.Branch, "branch", "", "the `BRANCH` to publish to (default: the current one)")
	command.Flags().StringVarP(&c.scope.out, "out", "m", "", "output `DIR` (default: out/ beside a fleet named fleet, else inside it)")
	c.renderer = addRenderFlags(command, console)
	addAllowEmptyFlag(command, &c.allowEmpty)
	return command
}

func (c *publishCommand) run(ctx context.Context, paths []string) error {
	if err := c.locate(ctx, paths); err != nil {
		return err
	}
	c.publisher.Render, c.publisher.Notify = c.render, c.console.Note
	result, err := c.publisher.Publish(ctx)
	source := publish.Short(result.Source)
	switch {
	case err != nil:
		return err
	case result.Commit != "":
		c.console.result("published %s to %s: the render of %s", publish.Short(result.Commit), result.Branch, source)
	case result.Superseded:
		c.console.result("superseded: %s already holds the render of the newer %s", result.Branch, source)
	default:
		c.console.result("nothing to publish: %s already holds the render of %s", result.Branch, source)
	}
	return nil
}

// locate finds the fleet and its output in the repository.
func (c *publishCommand) locate(ctx context.Context, paths []string) error {
	target, err := c.renderer.open(c.scope.of(paths))
	if err != nil {
		return err
	}
	if len(target.Selection.Prefixes) > 0 {
		return problem.In("", "publish takes a whole fleet, not a part").WithHint("Run: fleetgen publish %s", problem.Path(target.Tree.Dir))
	}
	p := &c.publisher
	if p.Repo, err = git.Open(ctx, target.Tree.Dir); err != nil {
		return err
	}
	var inside bool
	if p.Out, inside = p.Repo.Relative(files.RealPath(target.Out)); !inside {
		return problem.In(target.Out, "the output directory is outside the repository").WithHint("Choose another with -m.")
	}
	c.fleet, _ = p.Repo.Relative(target.Tree.Dir) // the repository was found from it
	p.Sources = []string{c.fleet, path.Join(path.Dir(c.fleet), "templates")}
	if c.renderer.options.Root == "" {
		return nil
	}
	root, err := target.Root()
	if c.root, inside = p.Repo.Relative(root); err == nil && !inside {
		return errors.New("--root-dir must lie in the repository: only committed files are published")
	}
	return err
}

func (c *publishCommand) render(ctx context.Context, snapshot *git.Snapshot, newer bool) ([]string, error) {
	if newer && len(c.renderer.properties.values)+len(c.renderer.options.AllowEnv) > 0 {
		return nil, problem.In("", "this run is superseded, and its -p or --allow-env values may not suit the newer sources").
			WithHint("Publish from the branch's newest commit.")
	}
	scope := fleet.In(filepath.Join(snapshot.Dir, c.fleet))
	scope.Out = filepath.Join(snapshot.Dir, c.publisher.Out)
	target, err := fleet.OpenIn(snapshot, scope, filepath.Join(snapshot.Dir, c.root), c.renderer.settings())
	if err != nil {
		return nil, snapshot.Relocate(err)
	}
	// --allow-empty was given for HEAD, not for what came after it.
	plan, err := target.Write(ctx, c.allowEmpty && !newer)
	if err != nil {
		return nil, snapshot.Relocate(err)
	}
	manifests := make([]string, len(plan.Changes))
	for i, change := range plan.Changes {
		manifests[i] = change.Path
	}
	return manifests, nil
}
