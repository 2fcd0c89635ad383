package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"fleetgen/internal/author/importyaml"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/report"
)

type importYAMLCommand struct {
	console  *console
	renderer *renderFlags
	source   importyaml.Source
	exclude  globs
	choices  importyaml.Choices
}

func newImportYAMLCommand(console *console) *cobra.Command {
	c := &importYAMLCommand{console: console}
	command := &cobra.Command{
		Use:   "yaml SRC",
		Short: "Turn manifests into a fleet that renders the same objects",
		Long: `Read the manifests in SRC/APP/ENV/CLUSTER/, and write them as a fleet: what an app's instances share
goes into its layer, what an env shares into the env's, and each leaf keeps its differences.
CRDs, other bulk and SOPS files stay YAML, beside the modules.

First the new modules are rendered and every object is compared with its source. If any differs,
nothing is written. No module is ever overwritten.`,
		Example: `  fleetgen import yaml manifests/
  fleetgen import yaml clusters/ --layout '{cluster}/apps/{app}/{env}'
  fleetgen import yaml manifests/ --layout '{app}/{env}.yaml' --leaf '{app}/{env}/main'
  kustomize build overlays/prod | fleetgen import yaml - --leaf chat/prod/eu-1`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			c.source.Path = args[0]
			c.source.Stream = os.Stdin
			c.source.Exclude = c.exclude
			if err := c.run(command.Context()); err != nil {
				return problem.Outcome{Err: err, Line: "Nothing was written."}
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&c.source.Layout, "layout", "", "the `PATTERN` of paths below SRC (default: {app}/{env}/{cluster})")
	flags.StringVar(&c.source.Leaf, "leaf", "",
		"put all of SRC, a directory, a file or -, into the leaf `APP/ENV/CLUSTER`")
	flags.Var(&c.exclude, "exclude", "leave out the files and directories that match; repeatable")
	flags.StringVar(&c.source.FleetDir, "fleet", "fleet", "the `DIR` of the fleet to create or add to")
	_ = command.MarkFlagDirname("fleet") // fails only for an unknown flag
	flags.StringVar(&c.choices.Module, "module", "",
		"the root module's file `NAME`, created if missing (default: the fleet's own, or fleet.pkl)")
	flags.BoolVar(&c.choices.AcceptAdditions, "accept-additions", false,
		"go on if the fleet's own modules only add objects and fields, and show those")
	c.renderer = addRenderFlags(command, c.console)
	_ = flags.MarkHidden("no-cache") // the proof is never cached
	return command
}

func (c *importYAMLCommand) run(ctx context.Context) error {
	imported, err := importyaml.Import(ctx, c.source, c.choices, c.renderer.settings())
	if mismatch, differs := errors.AsType[*importyaml.Mismatch](err); differs {
		c.console.stderr.print(c.console.stderrStyle.ImportDifferences(mismatch.Result))
		return problem.In("", "%v", mismatch).WithHint("%s", mismatch.Reason)
	}
	if err != nil {
		return err
	}
	if additions := imported.Plan.Additions; additions != nil {
		c.console.stderr.print(c.console.stderrStyle.ImportDifferences(additions))
	}
	c.console.transcript(report.ImportedYAML(imported))
	return nil
}
