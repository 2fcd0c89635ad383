package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/deploy/bootstrap"
	"fleetgen/internal/fleet"
	"fleetgen/internal/report"
)

type bootstrapCommand struct {
	console  *console
	scope    *scopeFlags
	renderer *renderFlags
	helm     *helmFlags
	kube     *kubeFlags
	options  bootstrap.Options
	yes      bool
}

func newBootstrapCommand(console *console) *cobra.Command {
	b := &bootstrapCommand{console: console}
	command := &cobra.Command{
		Use:   "bootstrap --cluster NAME [PATH...]",
		Short: "Install what a new cluster needs before Argo CD can take over",
		Long: `Apply one cluster's leaves that are marked argocd { bootstrap = true }, as out/ holds them, and
create the root Application that hands the cluster to Argo CD. Shows the plan and asks first.

Objects that Argo CD tracks are left alone, and nothing is deleted. It is safe to run again.
The kubeconfig context is the one named after the cluster, never the current one.

Exit codes: 0 done, 2 failure or refusal.`,
		Example: `  fleetgen bootstrap --cluster eu-west-1 --dry-run
  fleetgen bootstrap --cluster eu-west-1
  fleetgen bootstrap --cluster eu-west-1 --hub ops --yes
  fleetgen bootstrap --cluster eu-west-1 --repo https://git.example.com/acme/charts.git=../charts`,
		RunE: func(command *cobra.Command, paths []string) error { return b.run(command.Context(), paths) },
	}
	b.scope = addScopeFlags(command)
	b.renderer = addRenderFlags(command, console)
	b.helm = &helmFlags{repos: addRepoFlag(command)}
	b.kube = addKubeFlags(command)
	flags := command.Flags()
	flags.Lookup("cluster").Usage = "the cluster to set up: its clusterName, or its directory"
	flags.BoolVarP(&b.yes, "yes", "y", false, "apply the plan without asking")
	flags.BoolVar(&b.options.DryRun, "dry-run", false, "show the plan, and write nothing")
	flags.StringVar(&b.options.Hub, "hub", "",
		"create the root Application in this kubeconfig `CONTEXT`, where Argo CD runs")
	flags.BoolVar(&b.options.NoRoot, "no-root", false, "create no root Application")
	return command
}

func (b *bootstrapCommand) run(ctx context.Context, paths []string) error {
	target, err := b.open(paths)
	if err != nil {
		return problem.WithOutcome(err, bootstrap.NothingApplied)
	}
	options := b.options
	options.Access = b.kube.access()
	options.Charts = b.helm.options()
	options.Show = func(plan *bootstrap.Plan) { b.console.stdout.print(report.BootstrapPlan(plan)) }
	options.Confirm = b.confirm
	result, err := bootstrap.Run(ctx, target, options)
	if result != nil {
		b.console.result("%s", report.Bootstrapped(result))
	}
	return err
}

func (b *bootstrapCommand) open(paths []string) (*fleet.Fleet, error) {
	if len(b.scope.clusters) == 0 {
		return nil, errors.New("name the cluster to bootstrap with --cluster NAME")
	}
	return b.renderer.open(b.scope.of(paths))
}

func (b *bootstrapCommand) confirm(ctx context.Context, plan *bootstrap.Plan) error {
	if err := b.console.resultError(); err != nil || b.yes {
		return err
	}
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stderr.Fd())) {
		return errors.New("there is no terminal to ask on; pass --yes to apply this plan, or --dry-run to only see it")
	}
	b.console.stderr.print(report.Plain(fmt.Sprintf("Apply this plan to %s? [y/N] ", plan.Cluster.Name)))
	answer := make(chan string, 1)
	go func() { // a read cannot be interrupted
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case line := <-answer:
		if line != "y" && line != "yes" {
			return errors.New("the plan was declined")
		}
		return nil
	}
}
