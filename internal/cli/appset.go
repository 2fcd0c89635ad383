package cli

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"fleetgen/internal/appset"
	"fleetgen/internal/appset/expand"
	"fleetgen/internal/fleet"
	"fleetgen/internal/kube/input"
	"fleetgen/internal/report"
)

type appsetCommand struct {
	console  *console
	renderer *renderFlags
	repos    *repoFlags
	format   *choice
	base     *revisionName

	request appset.Request
	fleet   string
	check   bool
}

func newAppsetCommand(console *console) *cobra.Command {
	c := &appsetCommand{console: console}
	command := &cobra.Command{
		Use:   "appset FILE...",
		Short: "Expand Argo CD ApplicationSets into Applications, offline",
		Long: `Print the Applications that Argo CD v3.5.1 would generate, sorted by name.
FILE is a file, a directory or - for standard input. Other kinds in it are passed over.

Nothing is fetched: clusters come from --clusters or --fleet, and git generators read the
directories that --repo names, or this checkout. The flags that steer Pkl are for --fleet.

Exit codes: 0 clean, 1 differences or findings, 2 failure.`,
		Example: `  fleetgen appset appset.yaml
  kubectl get secrets -n argocd -l argocd.argoproj.io/secret-type=cluster -o yaml |
    fleetgen appset sets/ --clusters - --repo https://git.example.com/acme/deploy.git=../deploy
  fleetgen appset sets/ --fleet fleet -m apps           # one file for each Application
  fleetgen appset sets/ --fleet fleet -m apps --check
  fleetgen appset sets/ --clusters clusters.yaml --base origin/main... --format markdown`,
		Args: func(command *cobra.Command, paths []string) error {
			err := c.validate(command, paths)
			command.SilenceUsage = err == nil
			return err
		},
		RunE: func(command *cobra.Command, paths []string) error { return c.run(command.Context(), paths) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&c.request.Clusters, "clusters", nil,
		"Argo CD's cluster Secrets: a `FILE`, a directory or -; repeatable")
	flags.StringVar(&c.request.Namespace, "argocd-namespace", "",
		"read only the cluster Secrets in this `NAMESPACE` (default: inferred)")
	flags.StringVar(&c.fleet, "fleet", "", "take the clusters from the cluster table of the fleet in `DIR`")
	flags.BoolVar(&c.request.Expand.AllowUnknownClusters, "allow-unknown-clusters", false,
		"only warn of a destination that the given clusters do not resolve")
	c.repos = addRepoFlag(command)
	flags.StringVarP(&c.request.Out.Dir, "out", "m", "", "write one file for each Application into `DIR`")
	flags.BoolVar(&c.check, "check", false, "check that the directory of -m is up to date, and write nothing")
	flags.BoolVar(&c.request.Out.Prune, "prune", false, "with -m, remove the Applications of sets that are not given")
	flags.BoolVar(&c.request.Out.AllowEmpty, "allow-empty", false,
		"with -m, let a set go from having Applications to having none")
	c.base = addBaseFlag(command,
		"compare with this git revision, and write nothing; REF... is where the branch left it")
	c.format = addDiffFormatFlag(command)
	flags.BoolVar(&c.request.Expand.NewGlobbing, "enable-new-git-file-globbing", false,
		"as on the controller: in git files, * stays within a directory")
	flags.BoolVar(&c.request.Expand.HiddenDirectories, "include-hidden-directories", false,
		"as on the repo server: git directories may start with a dot")
	flags.IntVar(&c.request.Expand.MaxApplications, "max-applications", expand.DefaultMaxApplications,
		"most Applications of one set, and rows of one generator")
	c.renderer = addRenderFlags(command, console)
	return command
}

func (c *appsetCommand) validate(command *cobra.Command, paths []string) error {
	given := command.Flags().Changed
	switch {
	case len(paths) == 0:
		return errors.New("name a file or directory with ApplicationSets, or - for standard input")
	case given("clusters") && given("fleet"):
		return errors.New("--clusters and --fleet both give the clusters; keep one")
	case c.check && given("base"):
		return errors.New("--check compares with a directory, and --base with a revision; keep one")
	case (c.check || c.request.Out.Prune) && !given("out"):
		return errors.New("--check and --prune need -m DIR")
	case given("format") && !given("base") && (!c.check || c.format.value == "markdown"):
		return errors.New("--format is for --base and, as text or json, for --check")
	case c.request.Expand.MaxApplications < 1:
		return errors.New("--max-applications must be at least 1")
	}
	return nil
}

func (c *appsetCommand) run(ctx context.Context, paths []string) error {
	request, err := c.requestFor(ctx, paths)
	if err != nil {
		return err
	}
	switch {
	case *c.base != "":
		return c.compare(ctx, request)
	case c.check:
		return c.verify(ctx, request)
	case request.Out.Dir != "":
		return c.write(ctx, request)
	}
	return appset.Print(ctx, request, c.console.stdout)
}

func (c *appsetCommand) requestFor(ctx context.Context, paths []string) (request appset.Request, err error) {
	request = c.request
	request.Sets = paths
	request.RepoDirs = c.repos.dirs.values
	request.Observer = c.console
	if c.fleet != "" {
		request.OpenFleet = func() (*fleet.Fleet, error) { return c.renderer.open(fleet.In(c.fleet)) }
	}
	request.Stdin, err = input.StdinFor(ctx, slices.Concat(paths, request.Clusters))
	if err != nil {
		return request, err
	}
	if request.Out.Dir != "" {
		request.Out.Dir, err = filepath.Abs(request.Out.Dir)
	}
	return request, err
}

func (c *appsetCommand) compare(ctx context.Context, request appset.Request) error {
	changes, err := appset.Diff(ctx, request, string(*c.base))
	if err != nil {
		return err
	}
	return c.console.comparison(report.Comparison{
		Result: changes.Result, Against: changes.Against, Notes: changes.Notes,
		Owner: "Application", Owners: "Applications",
	}, c.format.value)
}

func (c *appsetCommand) verify(ctx context.Context, request appset.Request) error {
	verdict, err := appset.Check(ctx, request)
	if err != nil {
		return err
	}
	return c.console.verdict(verdict, c.format.value)
}

func (c *appsetCommand) write(ctx context.Context, request appset.Request) error {
	start := time.Now()
	written, err := appset.Write(ctx, request)
	if err != nil {
		return err
	}
	c.console.result("%s: %s (%.1fs)", written.Subject, tally(written.Plan), time.Since(start).Seconds())
	return nil
}
