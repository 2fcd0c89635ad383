package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/deploy/bootstrap"
	"fleetgen/internal/fleet"
	"fleetgen/internal/report"
)

const nothingApplied = "nothing was applied"

type bootstrapCommand struct {
	console             *console
	scope               *scopeFlags
	renderer            *renderFlags
	helm                *helmFlags
	kube                kubeFlags
	hub                 string
	yes, dryRun, noRoot bool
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
	b.kube.register(command)
	flags := command.Flags()
	flags.Lookup("cluster").Usage = "the cluster to set up: its clusterName, or its directory"
	flags.BoolVarP(&b.yes, "yes", "y", false, "apply the plan without asking")
	flags.BoolVar(&b.dryRun, "dry-run", false, "show the plan, and write nothing")
	flags.StringVar(&b.hub, "hub", "", "create the root Application in this kubeconfig `CONTEXT`, where Argo CD runs")
	flags.BoolVar(&b.noRoot, "no-root", false, "create no root Application")
	return command
}

func (b *bootstrapCommand) run(ctx context.Context, paths []string) error {
	plan, options, err := b.plan(ctx, paths)
	if err != nil {
		return problem.WithOutcome(err, nothingApplied)
	}
	b.show(plan, options)
	writes := plan.Count(bootstrap.Create) + plan.Count(bootstrap.Update)
	if b.dryRun || writes == 0 {
		b.console.Note(nothingApplied)
		return nil
	}
	if err := b.confirm(ctx, options.Name); err != nil {
		return problem.WithOutcome(err, nothingApplied)
	}
	written := 0
	err = plan.Apply(ctx, func(step *bootstrap.Step) {
		if step.Writes() {
			written++
			b.console.Note("%sd %s", step.Action, step.Ref.ID())
		} else {
			b.console.Note("left %s: %s", step.Ref.ID(), step.Note)
		}
	})
	if err != nil {
		return problem.WithOutcome(err, fmt.Sprintf("%d of %d objects were applied; run the same command again to go on", written, writes))
	}
	b.console.result("%s: %s applied", options.Name, problem.Count(written, "object", "objects"))
	return nil
}

func (b *bootstrapCommand) plan(ctx context.Context, paths []string) (plan *bootstrap.Plan, options bootstrap.Options, err error) {
	if len(b.scope.clusters) == 0 {
		return nil, options, errors.New("name the cluster to bootstrap with --cluster NAME")
	}
	target, err := b.renderer.open(b.scope.of(paths))
	if err != nil {
		return nil, options, err
	}
	if options.Cluster, err = b.current(ctx, target); err != nil {
		return nil, options, err
	}
	if err = b.connect(&options); err != nil {
		return nil, options, err
	}
	charts, err := target.OpenCharts(ctx, b.helm.options(), "")
	if err != nil {
		return nil, options, err
	}
	defer charts.Close()
	options.Charts, options.NoRoot = charts.After, b.noRoot
	plan, err = bootstrap.NewPlan(ctx, options)
	b.console.Warn(plan.Warnings)
	return plan, options, err
}

// current renders the whole fleet, since any leaf may name the cluster, and the root deploys all that do.
func (b *bootstrapCommand) current(ctx context.Context, selected *fleet.Fleet) (bootstrap.Cluster, error) {
	plan, err := selected.Whole().Plan(ctx)
	if err != nil {
		return bootstrap.Cluster{}, err
	}
	found, err := bootstrap.Select(plan.Render, selected.Selection)
	if err != nil {
		return found, err
	}
	stale := found.Stale(plan.Plan)
	if len(stale) == 0 {
		return found, nil
	}
	var files []string
	for _, finding := range stale {
		files = append(files, fmt.Sprintf("%s (%s)", problem.Path(filepath.Join(selected.Out, finding.File)), finding.Rule))
	}
	return found, problem.In("", "%s is not what the fleet renders for %s: %s", problem.Path(selected.Out), found.Name, problem.Some(files, 3)).
		WithHint("`fleetgen check` lists the files. Run `fleetgen eval`, then commit and push: Argo CD adopts what git holds.")
}

func (b *bootstrapCommand) connect(options *bootstrap.Options) error {
	facts, err := options.Facts()
	if err != nil && b.kube.context == "" {
		return err
	}
	config, err := b.kube.load(1)
	if err != nil {
		return err
	}
	if options.Client, err = b.kube.connect(config, facts); err != nil {
		return err
	}
	if b.hub == options.Client.Context {
		options.Hub = options.Client
	} else if b.hub != "" {
		options.Hub, err = config.Connect(b.hub, b.kube.timeout)
	}
	return err
}

func (b *bootstrapCommand) show(plan *bootstrap.Plan, options bootstrap.Options) {
	b.console.result("Cluster %s: context %s, %s", options.Name, options.Client.Context, options.Client.Server)
	previous := ""
	for _, step := range plan.Steps {
		if step.Action == bootstrap.Unchanged {
			continue
		}
		heading := fmt.Sprintf("Wave %d", step.Wave)
		switch {
		case step.IsFoundation():
			heading = "Namespaces and CRDs"
		case step.Leaf == "" && options.Hub != nil:
			heading = fmt.Sprintf("Root Application, in context %s, %s", options.Hub.Context, options.Hub.Server)
		case step.Leaf == "":
			heading = "Root Application"
		}
		if heading != previous {
			b.console.result("%s", heading)
			previous = heading
		}
		notes := slices.DeleteFunc([]string{step.Leaf, step.Note}, func(note string) bool { return note == "" })
		b.console.result("  %-6s %s (%s)", step.Action, step.Ref.ID(), strings.Join(notes, ": "))
	}
	b.console.result("%d to create, %d to update, %d unchanged, %d left alone",
		plan.Count(bootstrap.Create), plan.Count(bootstrap.Update), plan.Count(bootstrap.Unchanged), plan.Count(bootstrap.Leave))
}

func (b *bootstrapCommand) confirm(ctx context.Context, name string) error {
	if err := b.console.resultError(); err != nil || b.yes {
		return err
	}
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stderr.Fd())) {
		return errors.New("there is no terminal to ask on; pass --yes to apply this plan, or --dry-run to only see it")
	}
	b.console.stderr.print(report.Plain(fmt.Sprintf("Apply this plan to %s? [y/N] ", name)))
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
