package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint"
	"fleetgen/internal/inspect/lint/overrides"
	"fleetgen/internal/report/lintreport"
)

type lintCommand struct {
	console     *console
	scope       *scopeFlags
	renderer    *renderFlags
	format      *choice
	showSecrets *bool
}

func newLintCommand(console *console) *cobra.Command {
	linter := &lintCommand{console: console}
	command := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Find overrides that do nothing, and other likely mistakes",
		Long: `Report what renders without an error and is still likely to be wrong, with its file, line
and remedy. Writes nothing.

Rules:
` + ruleTable() + `
Comments in the fleet's modules silence them:
  // lint:ignore RULE,RULE why     this line or the next, and the block that it opens
  // lint:disable RULE why         this module and all below it; in a root module, the fleet
  // lint:external Secret/NAME     an object that is made outside the fleet

Exit codes: 0 clean, 1 findings, 2 failure.`,
		Example: `  fleetgen lint
  fleetgen lint fleet/chat --env prod
  fleetgen lint --format github`,
		RunE: func(command *cobra.Command, paths []string) error { return linter.run(command.Context(), paths) },
	}
	linter.scope = addScopeFlags(command)
	linter.renderer = addRenderFlags(command, console)
	linter.format = addFormatFlag(command, "text", "json", "github")
	linter.showSecrets = command.Flags().Bool("show-secrets", false, "if a leaf with Secrets fails to render, print the source line and the values")
	return command
}

func ruleTable() string {
	var table strings.Builder
	for _, rule := range lint.Rules() {
		fmt.Fprintf(&table, "  %-19s %-8s %s\n", rule.Rule, rule.Severity, rule.Summary)
	}
	return table.String()
}

func (l *lintCommand) run(ctx context.Context, paths []string) error {
	target, err := l.renderer.open(l.scope.of(paths))
	if err != nil {
		return err
	}
	leaves, err := target.Tree.Select(target.Selection)
	if err != nil {
		// A misnamed module is the likely reason why nothing matched.
		return append(problem.From(target.Tree.Check(target.Selection)), problem.From(err)...)
	}
	whole, err := l.renderWhole(ctx, target)
	if err != nil {
		return err
	}
	options, err := target.RenderOptions()
	if err != nil {
		return err
	}
	input := lint.Input{Fleet: target.Tree, Selection: target.Selection, Leaves: leaves, Options: options, Out: target.Out}
	findings, err := lint.Run(ctx, input, whole, overrides.Check)
	if err != nil {
		return problem.WithOutcome(err, "nothing was linted")
	}

	switch l.format.value {
	case "json":
		l.console.json(lintreport.JSON(findings, len(leaves)))
	case "github":
		l.console.stdout.print(lintreport.GitHub(findings, tree.ProjectRoot(target.Tree.Dir, target.Out)))
		l.console.result("%s", lintreport.Summary(findings, len(leaves)))
	default:
		l.console.stdout.print(lintreport.Text(l.console.stdoutStyle, findings))
		l.console.result("%s", lintreport.Summary(findings, len(leaves)))
	}
	if len(findings) > 0 {
		return errFindings
	}
	return nil
}

// renderWhole renders unselected leaves too: only that tells which of them share a cluster with the selection.
func (l *lintCommand) renderWhole(ctx context.Context, target *fleet.Fleet) (*render.Render, error) {
	selection := target.Selection
	target.HideSecrets = !*l.showSecrets
	whole, err := target.Whole().Observed(aboutSelection{target.Observer, selection}).Render(ctx)
	switch {
	case err == nil:
		return whole, nil
	case selection.All():
		return nil, problem.WithOutcome(err, "nothing was linted")
	}
	return nil, problem.WithOutcome(err, "nothing was linted: a selection is judged beside all other leaves")
}

// aboutSelection drops the warnings that are only about other leaves.
type aboutSelection struct {
	fleet.Observer
	selection tree.Selection
}

func (o aboutSelection) Warn(warnings problem.List) {
	o.Observer.Warn(slices.DeleteFunc(warnings, func(warning problem.Problem) bool {
		return len(warning.Leaves) > 0 && !slices.ContainsFunc(warning.Leaves, func(name string) bool {
			id, _ := tree.ParseID(name)
			return o.selection.Matches(id)
		})
	}))
}
