package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"fleetgen/internal/author/importcrd"
	"fleetgen/internal/fleet"
	"fleetgen/internal/report"
)

type importCRDCommand struct {
	console  *console
	renderer *renderFlags
	fleet    string
	force    bool
}

func newImportCRDCommand(console *console) *cobra.Command {
	c := &importCRDCommand{console: console}
	command := &cobra.Command{
		Use:   "crd FILE...",
		Short: "Write Pkl types for CustomResourceDefinitions into templates/",
		Long: `Write a typed module into templates/crds/ for each served version of each CRD, and print
the lines that add its collection to the root module. Run it again when a CRD changes.
The CRD's schema is stored beside them, for lint to judge objects by.
FILE is a file, a directory or - for standard input. Other kinds in it are passed over.`,
		Example: `  fleetgen import crd cert-manager.crds.yaml
  kubectl get crd httproutes.gateway.networking.k8s.io -o yaml | fleetgen import crd -
  helm template ./chart --include-crds | fleetgen import crd - --fleet deploy/fleet`,
		Args: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("name a file or directory with CRDs, or - for standard input")
			}
			return nil
		},
		RunE: func(command *cobra.Command, paths []string) error { return c.run(command.Context(), paths) },
	}
	addFleetFlag(command, &c.fleet)
	command.Flags().BoolVar(&c.force, "force", false, "overwrite local edits to the generated modules")
	c.renderer = addRenderFlags(command, console)
	return command
}

func (c *importCRDCommand) run(ctx context.Context, paths []string) error {
	target, err := c.renderer.open(fleet.In(c.fleet))
	if err != nil {
		return err
	}
	imported, err := importcrd.Import(ctx, target, importcrd.Options{Paths: paths, Force: c.force})
	if err != nil {
		return err
	}
	c.console.transcript(report.ImportedCRDs(imported))
	return nil
}
