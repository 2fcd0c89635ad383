package cli

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"fleetgen/internal/appset"
	"fleetgen/internal/appset/output"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/input"
)

type appsetCommand struct {
	console  *console
	renderer *renderFlags
	repos    *repoFlags
	format   *choice
	base     *revisionName

	clusters         []string
	fleet, namespace string
	options          appset.Options
	out              output.Options
	check            bool
	stdin            []byte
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
	flags.StringArrayVar(&c.clusters, "clusters", nil, "Argo CD's cluster Secrets: a `FILE`, a directory or -; repeatable")
	flags.StringVar(&c.namespace, "argocd-namespace", "", "read only the cluster Secrets in this `NAMESPACE` (default: inferred)")
	flags.StringVar(&c.fleet, "fleet", "", "take the clusters from the cluster table of the fleet in `DIR`")
	flags.BoolVar(&c.options.AllowUnknownClusters, "allow-unknown-clusters", false, "only warn of a destination that the given clusters do not resolve")
	c.repos = addRepoFlag(command)
	flags.StringVarP(&c.out.Dir, "out", "m", "", "write one file for each Application into `DIR`")
	flags.BoolVar(&c.check, "check", false, "check that the directory of -m is up to date, and write nothing")
	flags.BoolVar(&c.out.Prune, "prune", false, "with -m, remove the Applications of sets that are not given")
	flags.BoolVar(&c.out.AllowEmpty, "allow-empty", false, "with -m, let a set go from having Applications to having none")
	c.base = addBaseFlag(command, "compare with this git revision, and write nothing; REF... is where the branch left it")
	c.format = addDiffFormatFlag(command)
	flags.BoolVar(&c.options.NewGlobbing, "enable-new-git-file-globbing", false, "as on the controller: in git files, * stays within a directory")
	flags.BoolVar(&c.options.HiddenDirectories, "include-hidden-directories", false, "as on the repo server: git directories may start with a dot")
	flags.IntVar(&c.options.MaxApplications, "max-applications", appset.DefaultMaxApplications, "most Applications of one set, and rows of one generator")
	c.renderer = addRenderFlags(command, console)
	return command
}

func (c *appsetCommand) validate(command *cobra.Command, paths []string) error {
	given := command.Flags().Changed
	switch {
	case len(paths) == 0:
		return errors.New("name a file or directory with ApplicationSets, or - for standard input")
	case given("out") && c.out.Dir == "", given("fleet") && c.fleet == "":
		return errors.New("the name of a directory is empty")
	case given("clusters") && given("fleet"):
		return errors.New("--clusters and --fleet both give the clusters; keep one")
	case c.check && given("base"):
		return errors.New("--check compares with a directory, and --base with a revision; keep one")
	case (c.check || c.out.Prune) && !given("out"):
		return errors.New("--check and --prune need -m DIR")
	case given("format") && !given("base") && (!c.check || c.format.value == "markdown"):
		return errors.New("--format is for --base and, as text or json, for --check")
	case c.options.MaxApplications < 1:
		return errors.New("--max-applications must be at least 1")
	}
	return nil
}

func (c *appsetCommand) run(ctx context.Context, paths []string) (err error) {
	if slices.Contains(paths, input.Stdin) || slices.Contains(c.clusters, input.Stdin) {
		if c.stdin, err = readStdin(ctx); err != nil {
			return err
		}
	}
	if c.out.Dir != "" {
		if c.out.Dir, err = filepath.Abs(c.out.Dir); err != nil {
			return err
		}
	}
	switch {
	case *c.base != "":
		return c.compare(ctx, paths)
	case c.check:
		return c.verify(ctx, paths)
	case c.out.Dir != "":
		return c.write(ctx, paths)
	}
	expansion, err := c.expandGiven(ctx, paths)
	if err != nil {
		return err
	}
	return output.WriteStream(c.console.stdout, expansion.Applications)
}

func readStdin(ctx context.Context) ([]byte, error) {
	return input.StdinFor(ctx, []string{input.Stdin})
}

func noSets(paths []string) error {
	return problem.In("", "there is no ApplicationSet in %s", strings.Join(paths, ", ")).
		WithHint("In a directory, the .yaml, .yml and .json files are read. Other kinds are passed over.")
}
