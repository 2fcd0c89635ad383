package cli

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"fleetgen/internal/appset"
	"fleetgen/internal/appset/input"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/git"
	"fleetgen/internal/git/repos"
)

// appsetSources is where an expansion's inputs are: as given, or in a snapshot of another revision.
type appsetSources struct {
	sets, clusters []string
	fleet          *fleet.Fleet
	repos          repos.Options
	pin            repos.Pin
}

func (c *appsetCommand) sources(ctx context.Context, paths []string) (sources appsetSources, err error) {
	sources = appsetSources{sets: paths, clusters: c.clusters, repos: repos.Options{Dirs: c.repos.dirs.values}}
	if checkout, err := firstCheckout(ctx, ".", paths[0]); err == nil { // sets need not be in git
		sources.repos.Checkout = checkout.Dir
	}
	if c.fleet != "" {
		sources.fleet, err = c.renderer.open(fleet.In(c.fleet))
	}
	return sources, err
}

// firstCheckout finds the work tree around the first of the paths that has one.
func firstCheckout(ctx context.Context, paths ...string) (repo *git.Repo, err error) {
	for _, path := range paths {
		if info, statErr := os.Stat(path); statErr != nil {
			path = "."
		} else if !info.IsDir() {
			path = filepath.Dir(path)
		}
		if repo, err = git.Open(ctx, path); err == nil {
			break
		}
	}
	return repo, err
}

// expandGiven expands what the command line names, and shows the warnings.
func (c *appsetCommand) expandGiven(ctx context.Context, paths []string) (appset.Expansion, error) {
	sources, err := c.sources(ctx, paths)
	if err != nil {
		return appset.Expansion{}, err
	}
	expansion, err := c.expand(ctx, sources)
	c.console.Warn(expansion.Warnings)
	if err == nil && len(expansion.Sets) == 0 {
		err = noSets(paths)
	}
	return expansion, err
}

// expand returns the warnings even if it fails, since they may be the reason.
func (c *appsetCommand) expand(ctx context.Context, sources appsetSources) (expansion appset.Expansion, err error) {
	reader := input.Reader{Stdin: c.stdin, Except: []string{c.out.Dir}}
	defer func() { expansion.Warnings = slices.Concat(reader.Warnings, expansion.Warnings) }()
	sets, err := input.Sets(&reader, sources.sets)
	if err != nil || len(sets) == 0 {
		return expansion, err
	}
	options := c.options
	if options.HasRegistry = sources.fleet != nil || len(sources.clusters) > 0; sources.fleet != nil {
		options.Clusters, err = c.fleetClusters(ctx, sources.fleet)
	} else if options.HasRegistry {
		options.Clusters, err = input.Clusters(&reader, sources.clusters, c.namespace, sets)
	}
	if err != nil {
		return expansion, err
	}
	repositories, err := repos.New(ctx, sources.repos)
	if err != nil {
		return expansion, err
	}
	defer repositories.Close()
	options.Repos = repositories.Pinned(sources.pin)
	return appset.Expand(ctx, sets, options)
}

func (c *appsetCommand) fleetClusters(ctx context.Context, target *fleet.Fleet) ([]appset.Cluster, error) {
	var envs []tree.ID
	for _, leaf := range target.Tree.Leaves {
		if env := (tree.ID{App: leaf.App, Env: leaf.Env}); target.Selection.Matches(leaf.ID) && !slices.Contains(envs, env) {
			envs = append(envs, env)
		}
	}
	if envs == nil { // any env sees the root module's table
		envs = []tree.ID{{App: "app", Env: "env"}}
	}
	tables, err := target.ClusterTables(ctx, envs)
	if err != nil {
		return nil, err
	}
	return input.FleetClusters(target.Tree, envs, tables)
}

func notesAsWarnings(notes []string) (warnings problem.List) {
	for _, note := range notes {
		warnings = append(warnings, problem.Problem{Message: note})
	}
	return warnings
}
