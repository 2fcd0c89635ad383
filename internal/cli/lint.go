package cli

import (
	"context"
	"errors"
	"io"
	"runtime"

	"github.com/spf13/cobra"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint"
	"fleetgen/internal/report"
)

type lintCommand struct {
	console  *console
	scope    *scopeFlags
	renderer *renderFlags
	format   *choice
	failOn   *choice
	helm     *helmFlags
	version  kubeVersion
	fix      bool
	dryRun   bool
}

func newLintCommand(console *console) *cobra.Command {
	linter := &lintCommand{console: console}
	command := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Find what the cluster would refuse, and other likely mistakes",
		Long: `Report what renders without an error and is still likely to be wrong, with its file, line
and remedy. Writes nothing without --fix.

--fix first removes redundant overrides and moves shared ones up, as far as the render stays the
same byte for byte. It prints the changes to the sources, then the findings that remain.

Rules:
` + report.LintRules() + `
Comments in the fleet's modules silence them:
  // lint:ignore RULE,RULE why     this line or the next, and the block that it opens
  // lint:disable RULE why         this module and all below it; in a root module, the fleet
  // lint:external Secret/NAME     an object that is made outside the fleet

Exit codes: 0 clean, 1 findings, 2 failure.`,
		Example: `  fleetgen lint
  fleetgen lint fleet/chat --env prod
  fleetgen lint --helm --kube-version 1.35
  fleetgen lint --format github
  fleetgen lint --fix --dry-run`,
		RunE: func(command *cobra.Command, paths []string) error { return linter.run(command.Context(), paths) },
	}
	linter.scope = addScopeFlags(command)
	linter.renderer = addRenderFlags(command, console)
	linter.format = addFormatFlag(command, "text", "json", "github", "gitlab")
	linter.failOn = addFailOnFlag(command)
	linter.helm = addHelmFlags(command, "judge what the Applications' charts render, too")
	command.Flags().Var(&linter.version, "kube-version", "judge as if every cluster ran this version of Kubernetes")
	command.Flags().BoolVar(&linter.fix, "fix", false, "apply the remedies that leave the render the same")
	command.Flags().BoolVar(&linter.dryRun, "dry-run", false, "with --fix, show the changes and write nothing")
	return command
}

func (l *lintCommand) run(ctx context.Context, paths []string) error {
	if err := l.helm.validate(); err != nil {
		return err
	}
	if l.dryRun && !l.fix {
		return errors.New("--dry-run has no effect without --fix")
	}
	defer runtime.KeepAlive(collectSooner())
	target, err := l.renderer.open(l.scope.of(paths))
	if err == nil && l.fix {
		target, err = l.applyFixes(ctx, target)
	}
	if err != nil {
		return err
	}
	result, err := lint.Run(ctx, target, lint.Options{KubeVersion: string(l.version), Charts: l.helm.options()})
	if err != nil {
		return err
	}
	switch l.format.value {
	case "json":
		l.console.json(report.NewLintJSON(result))
	case "github":
		_, _ = io.WriteString(l.console.stdout, report.LintGitHub(result)) // the only commands that are meant
		l.console.stdout.print(report.Unchecked(result.Unchecked))
		l.console.result("%s", report.LintSummary(result))
	case "gitlab":
		l.console.json(report.LintGitLab(result))
		l.console.stderr.print(l.console.stderrStyle.Lint(result))
		l.console.Note("%s", report.LintSummary(result))
	default:
		l.console.stdout.print(l.console.stdoutStyle.Lint(result))
		l.console.result("%s", report.LintSummary(result))
	}
	if result.Reaches(problem.Severity(l.failOn.value)) {
		return errFindings
	}
	return nil
}
