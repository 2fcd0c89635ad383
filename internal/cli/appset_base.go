package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"fleetgen/internal/appset/input"
	"fleetgen/internal/appset/output"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/git"
	"fleetgen/internal/git/repos"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/report"
	"fleetgen/internal/review"
)

// compare shows what the sets would generate if the work tree were merged into the base.
func (c *appsetCommand) compare(ctx context.Context, paths []string) error {
	repo, err := firstCheckout(ctx, paths[0], ".")
	if err != nil {
		return err
	}
	base, err := repo.Resolve(ctx, string(*c.base))
	if err != nil {
		return err
	}
	c.console.Warn(fleet.BehindWarning(ctx, repo, base, c.out.Dir))
	sources, err := c.sources(ctx, paths)
	if err != nil {
		return err
	}
	sources.repos.Checkout = repo.Dir
	sources.pin = repos.Pin{Dir: repo.Dir, Revisions: repo.Following(ctx, base), Commit: repos.WorkTree}
	current, err := c.expand(ctx, sources)
	if c.console.Warn(current.Warnings); err != nil {
		return problem.WithOutcome(err, review.NothingCompared)
	}

	snapshot, err := repo.Extract(ctx, base)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	past := appsetPast{repo: repo, snapshot: snapshot}
	if sources, err = past.sources(ctx, sources); err != nil {
		return snapshot.Relocate(err)
	}
	c.options.AllowUnknownClusters = true  // or the change that corrects a destination could not be reviewed
	earlier, err := c.expand(ctx, sources) // its warnings are history
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return problem.WithOutcome(snapshot.Relocate(err), base.Name+" does not expand; "+review.NothingCompared)
	case len(earlier.Sets)+len(current.Sets) == 0:
		return noSets(paths)
	}
	files, notes, err := output.Pair(earlier, current)
	if err != nil {
		return err
	}
	result, err := diff.Compare(files)
	if err != nil {
		return err
	}
	return c.console.comparison(report.Comparison{
		Result: result, Against: base.Name, Owner: "Application", Owners: "Applications", Notes: append(past.notes, notes...),
	}, c.format.value)
}

// appsetPast finds the counterparts of inputs in a snapshot. What git does not keep is the same on both sides.
type appsetPast struct {
	repo     *git.Repo
	snapshot *git.Snapshot
	notes    []string
}

func (p *appsetPast) sources(ctx context.Context, current appsetSources) (appsetSources, error) {
	earlier := appsetSources{fleet: current.fleet, pin: current.pin, repos: current.repos}
	earlier.pin.Commit, earlier.repos.Dirs = p.snapshot.Commit, map[string]string{}
	for _, path := range current.sets {
		if then, kept, exists := p.find(ctx, path); !kept {
			earlier.sets = append(earlier.sets, p.unchanged(path))
		} else if exists {
			earlier.sets = append(earlier.sets, then)
		}
	}
	var added []string
	for _, path := range current.clusters {
		if then, kept, exists := p.find(ctx, path); !kept {
			earlier.clusters = append(earlier.clusters, p.unchanged(path))
		} else if exists {
			earlier.clusters = append(earlier.clusters, then)
		} else {
			added = append(added, path)
		}
	}
	if earlier.clusters == nil { // a registry that is newly saved had its clusters before
		for _, path := range added {
			earlier.clusters = append(earlier.clusters, p.unchanged(path))
		}
	}
	for url, dir := range current.repos.Dirs {
		earlier.repos.Dirs[url] = dir
		if then, kept, _ := p.find(ctx, dir); kept && !repos.IsRepository(dir) {
			earlier.repos.Dirs[url] = then
			if err := os.MkdirAll(then, 0o700); err != nil {
				return earlier, err
			}
		}
	}
	if current.fleet == nil {
		return earlier, nil
	}
	if _, kept, exists := p.find(ctx, current.fleet.Tree.Dir); kept && exists {
		if fleet, err := current.fleet.At(p.snapshot); err != nil || fleet != nil {
			earlier.fleet = fleet
			return earlier, err
		}
	}
	p.unchanged(current.fleet.Tree.Dir)
	return earlier, nil
}

// find says where the snapshot has a path, whether git would keep it at all, and whether it is there.
func (p *appsetPast) find(ctx context.Context, path string) (then string, kept, exists bool) {
	absolute, err := filepath.Abs(path)
	if err != nil || path == input.Stdin {
		return "", false, false
	}
	absolute = files.RealPath(absolute)
	then, inside := p.snapshot.Path(absolute)
	if !inside {
		return "", false, false
	}
	_, err = os.Stat(then)
	return then, err == nil || !p.repo.Ignores(ctx, absolute), err == nil
}

func (p *appsetPast) unchanged(path string) string {
	name := problem.Path(path)
	if path == input.Stdin {
		name = "standard input"
	}
	p.notes = append(p.notes, fmt.Sprintf("%s is not part of %s, so both sides read it as it is now", name, strings.TrimSuffix(p.snapshot.Name, "...")))
	return path
}
