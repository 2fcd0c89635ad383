package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fleetgen/internal/appset/input"
	"fleetgen/internal/author/importcrd"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/pkl/install"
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
	hosts, err := importcrd.FindHosts(target.Tree)
	if err != nil {
		return err
	}
	modules, err := c.generate(ctx, target, hosts[0].Templates, paths)
	if err != nil {
		return problem.WithOutcome(err, "nothing was written")
	}
	changes, err := importcrd.Plan(modules, c.force)
	if err != nil {
		return problem.WithOutcome(err, "nothing was written")
	}
	for _, change := range changes {
		if err := change.Apply(); err != nil {
			return err
		}
		c.console.result("%s %s", change.Action, problem.Path(change.Path))
	}
	c.console.Warn(importcrd.Unserved(modules))
	for _, host := range hosts {
		lines, err := host.Lines(modules)
		if err != nil {
			return err
		}
		c.printLines(host, lines)
	}
	return nil
}

// generate returns only modules that load.
func (c *importCRDCommand) generate(ctx context.Context, target *fleet.Fleet, templates string, paths []string) (modules []importcrd.Module, err error) {
	var reader input.Reader
	if slices.Contains(paths, input.Stdin) {
		if reader.Stdin, err = readStdin(ctx); err != nil {
			return nil, err
		}
	}
	definitions, err := importcrd.Read(&reader, paths)
	c.console.Warn(reader.Warnings)
	if err != nil {
		return nil, err
	}
	options, err := target.RenderOptions()
	if err != nil {
		return nil, err
	}
	pkl, err := install.Find(ctx, install.Options{Explicit: options.Evaluator.Pkl, Notify: options.Evaluator.Notify})
	if err != nil {
		return nil, err
	}
	if modules, err = importcrd.Generate(ctx, pkl.Command, templates, definitions); err != nil {
		return nil, err
	}
	return modules, importcrd.Prove(ctx, options.Evaluator, modules)
}

func (c *importCRDCommand) printLines(host importcrd.Host, lines importcrd.Lines) {
	if len(lines.Collections) == 0 {
		return
	}
	if lines.Extends != "" {
		c.console.result("\nIn %s, replace the `amends` clause on line %d with:\n  %s", problem.Path(host.Path), host.Header.Line, lines.Extends)
	} else {
		c.console.result("\nIn %s, add below the `extends` clause on line %d:", problem.Path(host.Path), host.Header.Line)
	}
	c.console.result("  %s\nand add at the end:\n  %s", strings.Join(lines.Imports, "\n  "), strings.Join(lines.Collections, "\n  "))
}
