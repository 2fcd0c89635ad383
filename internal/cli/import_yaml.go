package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"fleetgen/internal/author/importyaml"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/report"
)

type importYAMLCommand struct {
	console     *console
	renderer    *renderFlags
	source      importyaml.Source
	exclude     globs
	module      string
	showSecrets *bool
}

func newImportYAMLCommand(console *console) *cobra.Command {
	c := &importYAMLCommand{console: console}
	command := &cobra.Command{
		Use:   "yaml SRC",
		Short: "Turn manifests into a fleet that renders the same objects",
		Long: `Read the manifests in SRC/APP/ENV/CLUSTER/, and write them as a fleet: what an app's instances share
goes into its layer, what an env shares into the env's, and each leaf keeps its differences.

First the new modules are rendered and every object is compared with its source. If any differs,
nothing is written. No module is ever overwritten.`,
		Example: `  fleetgen import yaml manifests/
  fleetgen import yaml clusters/ --layout '{cluster}/apps/{app}/{env}'
  fleetgen import yaml manifests/ --layout '{app}/{env}.yaml' --leaf '{app}/{env}/main'
  kustomize build overlays/prod | fleetgen import yaml - --leaf chat/prod/eu-1`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			c.source.Path, c.source.Stream, c.source.Exclude = args[0], os.Stdin, c.exclude
			if err := c.run(command.Context()); err != nil {
				return problem.Outcome{Err: err, Line: "Nothing was written."}
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&c.source.Layout, "layout", "", "the `PATTERN` of paths below SRC (default: {app}/{env}/{cluster})")
	flags.StringVar(&c.source.Leaf, "leaf", "", "put all of SRC, a directory, a file or -, into the leaf `APP/ENV/CLUSTER`")
	flags.Var(&c.exclude, "exclude", "leave out the files and directories that match; repeatable")
	flags.StringVar(&c.source.FleetDir, "fleet", "fleet", "the `DIR` of the fleet to create or add to")
	_ = command.MarkFlagDirname("fleet") // fails only for an unknown flag
	flags.StringVar(&c.module, "module", "", "the root module's file `NAME`, created if missing (default: the fleet's own, or fleet.pkl)")
	c.showSecrets = addShowSecretsFlag(command)
	flags.Lookup("show-secrets").Usage = "show source lines and values in Pkl's errors, even for leaves with Secrets"
	c.renderer = addRenderFlags(command, c.console)
	_ = flags.MarkHidden("no-cache") // the proof is never cached
	return command
}

func (c *importYAMLCommand) run(ctx context.Context) error {
	if c.source.Path == "" || c.source.FleetDir == "" {
		return errors.New("SRC and --fleet cannot be empty; use . for the current directory")
	}
	estate, err := c.read(ctx)
	if err != nil {
		return err
	}
	c.renderer.noCache = true
	// The importer finds the project of a fleet that is not there yet.
	options := c.renderer.settings().OptionsWithin(c.renderer.options.Root)
	plan, err := importyaml.Prove(ctx, estate, importyaml.Options{
		FleetDir: c.source.FleetDir, Module: c.module, Render: options, ShowSecrets: *c.showSecrets,
		Progress: func(leaves int) (step, finish func()) { return c.console.Progress("proving", leaves) },
	})
	if mismatch, differs := errors.AsType[*importyaml.Mismatch](err); differs {
		c.console.stderr.print(c.console.stderrStyle.Diff(report.Comparison{
			Result: mismatch.Result, Against: "the source", Remedy: "import one leaf at a time",
		}) + "\n")
		return problem.In("", "%v", mismatch).WithHint("%s", mismatch.Reason)
	} else if err != nil {
		return err
	}
	c.console.Warn(plan.Warnings)
	if err := plan.Write(); err != nil {
		return err
	}
	c.summarise(estate, plan)
	return nil
}

// read gives way to an interrupt, which a wait for standard input would not.
func (c *importYAMLCommand) read(ctx context.Context) (*importyaml.Estate, error) {
	var estate *importyaml.Estate
	done := make(chan error, 1)
	go func() {
		var err error
		estate, err = importyaml.Read(c.source)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		c.console.Warn(estate.Warnings)
		return estate, err
	}
}

func (c *importYAMLCommand) summarise(estate *importyaml.Estate, plan *importyaml.Plan) {
	if plan.TemplatesHome != "" {
		c.console.result("created %s", problem.Folder(filepath.Join(plan.TemplatesHome, "templates")))
	}
	if plan.Root != "" {
		c.console.result("created %s", problem.Path(plan.Root))
	}
	for _, app := range plan.Apps {
		c.console.result("imported %s", problem.Folder(filepath.Join(plan.FleetDir, app)))
	}
	if len(plan.Untyped) > 0 {
		c.noteUntyped(plan)
	}
	if plan.Applications > 0 {
		c.console.Note("The fleet also renders an Argo CD Application for %s.", problem.Count(plan.Applications, "new leaf", "new leaves"))
	}
	c.console.Note("Render it with: fleetgen eval %s", problem.Path(plan.FleetDir))
	c.console.result("%s in %s, rendered back equal: %s in %s became %s in %s",
		counted(estate.ObjectCount(), "object", "objects"), counted(len(estate.Leaves), "leaf", "leaves"),
		counted(estate.Lines, "line", "lines"), counted(estate.Files, "file", "files"),
		counted(plan.Lines, "line", "lines"), counted(plan.Modules, "module", "modules"))
}

func (c *importYAMLCommand) noteUntyped(plan *importyaml.Plan) {
	const mostShown = 10
	var lines []string
	seen := map[string]bool{}
	for _, object := range plan.Untyped {
		if line := fmt.Sprintf("  %s/%s of %s: %s", object.ID.Kind, object.ID.Name, object.Leaf.App, object.Reason); !seen[line] {
			seen[line], lines = true, append(lines, line)
		}
	}
	c.console.Note("%s in `resources`, where fields are not checked:", counted(len(plan.Untyped), "object is", "objects are"))
	for _, line := range lines[:min(len(lines), mostShown)] {
		c.console.Note("%s", line)
	}
	if len(lines) > mostShown {
		c.console.Note("  and %d more", len(lines)-mostShown)
	}
}

func counted(number int, one, many string) string {
	if number == 1 {
		return "1 " + one
	}
	return humanize.Comma(int64(number)) + " " + many
}
