package fleet

import (
	"context"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/git/repos"
	"fleetgen/internal/helm"
)

// Charts renders the charts of the fleet's Applications: as they are at a base revision, and as they will be.
// Without a base, the two are the same.
type Charts struct {
	Before, After *helm.Renderer

	repos *repos.Set
	store *cache.Store
}

// ChartOptions says whether a command is to render charts too, and from where.
type ChartOptions struct {
	Enabled  bool
	RepoDirs map[string]string // local directories that stand for git repositories, by URL
}

// OpenCharts prepares to render charts; base may be empty. The caller must Close the result.
func (f *Fleet) OpenCharts(ctx context.Context, options ChartOptions, base string) (*Charts, error) {
	sources := repos.Options{Dirs: options.RepoDirs, Checkout: f.Tree.Dir, Fetch: true, NoCache: f.NoCache}
	set, err := repos.New(ctx, sources)
	if err != nil {
		return nil, err
	}
	charts := &Charts{repos: set, store: f.OpenCache()}
	renderer := f.newHelm(set, charts.store)
	charts.Before, charts.After = renderer, renderer
	if base == "" {
		return charts, nil
	}
	repo, revision, err := f.Revision(ctx, base)
	if err != nil {
		charts.Close()
		return nil, err
	}
	// A chart in this repository that follows the base branch changes with the merge.
	following := repo.Following(ctx, revision)
	charts.Before = renderer.Pinned(repos.Pin{Dir: repo.Dir, Revisions: following, Commit: revision.Commit})
	charts.After = renderer.Pinned(repos.Pin{Dir: repo.Dir, Revisions: following, Commit: "HEAD"})
	return charts, nil
}

func (s Settings) newHelm(set *repos.Set, store *cache.Store) *helm.Renderer {
	return helm.New(helm.Options{
		Repos:   set,
		Jobs:    s.Evaluator.Jobs,
		Cache:   store,
		Timeout: s.HelmTimeout,
		Memory:  s.Evaluator.Limits.Memory,

		ShowSecrets: s.ShowSecrets,
	})
}

// Close releases the repositories and the cache.
func (c *Charts) Close() {
	c.store.Close()
	c.repos.Close()
}
