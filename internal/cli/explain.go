package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/objectref"
	"fleetgen/internal/inspect/explain"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/report"
)

type explainer struct {
	console     *console
	renderer    *renderFlags
	fleet, out  string
	format      *choice
	showSecrets *bool
}

func newExplainCommand(console *console) *cobra.Command {
	e := &explainer{console: console}
	command := &cobra.Command{
		Use:   "explain {LEAF KIND/NAME | FILE} [FIELD]",
		Short: "Show which layer set a field, and what it overrode",
		Long: `Explain shows a field's value, and each layer that set or changed it, with file and line.
Without FIELD it prints the whole manifest, with each line's origin beside it.

FILE is a manifest in the output directory. An object that a layer dropped can be explained too.`,
		Example: `  fleetgen explain chat/prod/eu-west-1 Deployment/chat spec.replicas
  fleetgen explain chat/prod/eu-west-1 Deployment/chat 'spec.template.spec.containers[name=main]'
  fleetgen explain chat/prod/eu-west-1 ConfigMap/chat        # every line
  fleetgen explain out/_argocd/eu-west-1/logs-prod-eu-west-1.yaml`,
		Args: func(_ *cobra.Command, args []string) error {
			if named := namingArguments(args); len(args) < named || len(args) > named+1 {
				return errors.New("want LEAF KIND/NAME [FIELD], or FILE [FIELD] for a manifest in the output directory")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error { return e.run(command.Context(), args) },
	}
	addFleetFlag(command, &e.fleet)
	command.Flags().StringVarP(&e.out, "out", "m", "", "output `DIR` (default: out/ beside a fleet named fleet, else inside it)")
	e.renderer, e.format, e.showSecrets = addRenderFlags(command, console), addFormatFlag(command, "text", "json"), addShowSecretsFlag(command)
	return command
}

func (e *explainer) run(ctx context.Context, args []string) error {
	named := namingArguments(args)
	field, err := fieldpath.Parse(strings.Join(args[named:], ""))
	if err != nil {
		return err
	}
	find := e.findFile
	if named == 2 {
		find = e.findObject
	}
	leaf, matches, err := find(ctx, args)
	if err != nil {
		return err
	}
	if len(matches) > 1 {
		return fmt.Errorf("%s holds %d objects; name one, as in: fleetgen explain %s %s", args[0], len(matches), leaf.ID(), matches[0].ID)
	}
	explanation, err := leaf.Explain(ctx, matches[0], explain.Query{Field: field, ShowSecrets: *e.showSecrets})
	if err != nil {
		return err
	}
	if explanation.Coarse != "" {
		e.console.Warn(problem.List{problem.In("", "cannot name lines: %s", explanation.Coarse)})
	}
	if e.format.value == "json" {
		e.console.json(report.ExplanationJSON(explanation))
	} else {
		e.console.stdout.print(e.console.stdoutStyle.Explanation(explanation))
	}
	return nil
}

func (e *explainer) findObject(ctx context.Context, args []string) (*explain.Leaf, []objectref.Match, error) {
	ref, err := objectref.Parse(args[1])
	if err != nil {
		return nil, nil, err
	}
	target, err := e.openTarget(e.fleet)
	if err != nil {
		return nil, nil, err
	}
	id, err := leafNamed(target.Tree, args[0])
	if err != nil {
		return nil, nil, err
	}
	leaf, err := e.open(ctx, target, id)
	if err != nil {
		return nil, nil, err
	}
	match, err := leaf.Find(ctx, ref)
	return leaf, []objectref.Match{match}, err
}
