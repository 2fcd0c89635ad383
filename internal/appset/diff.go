package appset

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/appset/expand"
	"fleetgen/internal/appset/output"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/git"
	"fleetgen/internal/git/gaps"
	"fleetgen/internal/git/repos"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/input"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/review"
)

// Diff compares what the sets generate at a git revision with what they would if the work tree were merged into it.
// Each Application is an owner, called set/name.
func Diff(ctx context.Context, r Request, revision string) (*review.Changes, error) {
	repo, err := firstCheckout(ctx, r.Sets[0], ".")
	if err != nil {
		return nil, err
	}
	base, err := repo.Resolve(ctx, revision)
	if err != nil {
		return nil, err
	}
	r.Observer.Warn(fleet.BehindWarning(ctx, repo, base, r.Out.Dir))
	now, err := r.sources(ctx)
	if err != nil {
		return nil, err
	}
	now.repos.Checkout = repo.Dir
	now.pin = repos.Pin{Dir: repo.Dir, Revisions: repo.Following(ctx, base), Commit: repos.WorkTree}
	current, err := r.expandFrom(ctx, now)
	r.Observer.Warn(current.Warnings)
	if err != nil {
		return nil, problem.WithOutcome(err, review.NothingCompared)
	}

	earlier, notes, err := r.expandAt(ctx, repo, base, now)
	if err != nil {
		return nil, err
	}
	if len(earlier.Sets)+len(current.Sets) == 0 {
		return nil, noSets(r.Sets)
	}
	pairs, heldBack, err := output.Pair(earlier, current)
	if err != nil {
		return nil, err
	}
	result, err := diff.Compare(pairs)
	if err != nil {
		return nil, err
	}
	return &review.Changes{Result: result, Against: base.Name, Notes: append(notes, heldBack...)}, nil
}

// expandAt expands the inputs as base has them, and shows no warnings. The notes name the inputs that base lacks.
func (r Request) expandAt(
	ctx context.Context, repo *git.Repo, base git.Revision, now sources,
) (expansion expand.Expansion, notes []string, err error) {
	snapshot, err := repo.Extract(ctx, base)
	if err != nil {
		return expansion, nil, err
	}
	defer snapshot.Close()
	finder := baseInputs{repo: repo, snapshot: snapshot}
	then, err := finder.sources(ctx, now)
	if err != nil {
		return expansion, nil, snapshot.Relocate(err)
	}
	r.Expand.AllowUnknownClusters = true // or the change that corrects a destination could not be reviewed
	expansion, err = r.expandFrom(ctx, then)
	if ctx.Err() != nil {
		return expansion, nil, ctx.Err()
	}
	if err != nil {
		outcome := base.Name + " does not expand; " + review.NothingCompared
		return expansion, nil, problem.WithOutcome(snapshot.Relocate(err), outcome)
	}
	return expansion, finder.notes, nil
}

// baseInputs finds the inputs in a snapshot of the base. What git does not keep is the same on both sides.
type baseInputs struct {
	repo     *git.Repo
	snapshot *git.Snapshot
	notes    []string
}

func (p *baseInputs) sources(ctx context.Context, current sources) (sources, error) {
	earlier := sources{fleet: current.fleet, pin: current.pin, repos: current.repos, snapshot: p.snapshot}
	if err := p.copy(ctx, current); err != nil {
		return earlier, err
	}
	earlier.pin.Commit = p.snapshot.Commit
	earlier.repos.Dirs = map[string]string{}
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
	if _, inside := p.snapshot.Path(current.fleet.Tree.Dir); inside {
		if fleet, err := current.fleet.At(ctx, p.snapshot); err != nil || fleet != nil {
			earlier.fleet = fleet
			return earlier, err
		}
	}
	p.unchanged(current.fleet.Tree.Dir)
	return earlier, nil
}

// copy has the snapshot copy the manifests among the inputs, and the plain directories that stand for repositories.
func (p *baseInputs) copy(ctx context.Context, current sources) error {
	fill := func(path string, wanted func(git.File) bool) error {
		if path == input.Stdin {
			return nil
		}
		if err := p.repo.CheckSpelling(files.RealPath(path)); err != nil {
			return err
		}
		if then, inside := p.snapshot.Path(files.RealPath(path)); inside {
			return errors.Join(gaps.Refuse(p.snapshot.Gaps.Hit(then)), p.snapshot.Fill(ctx, then, wanted))
		}
		return nil
	}
	for _, path := range slices.Concat(current.sets, current.clusters) {
		searched := files.IsDir(path)
		isInput := func(file git.File) bool { return !searched || !file.Filtered || manifest.IsManifestFile(file.Copy) }
		if err := fill(path, isInput); err != nil {
			return err
		}
	}
	for _, dir := range current.repos.Dirs {
		if repos.IsRepository(dir) {
			continue
		}
		then, _ := p.snapshot.Path(files.RealPath(dir))
		if err := gaps.Refuse(p.snapshot.Gaps.Below(then, gaps.Every)); err != nil {
			return err
		}
		if err := fill(dir, func(git.File) bool { return true }); err != nil {
			return err
		}
	}
	if current.fleet == nil {
		return nil
	}
	return p.repo.CheckSpelling(current.fleet.Tree.Dir)
}

// find says where the snapshot has a path, whether git would keep it at all, and whether it is there.
func (p *baseInputs) find(ctx context.Context, path string) (then string, kept, exists bool) {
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

// unchanged notes that both sides read the same path, and returns it.
func (p *baseInputs) unchanged(path string) string {
	name := problem.Path(path)
	if path == input.Stdin {
		name = input.StdinName
	}
	base := strings.TrimSuffix(p.snapshot.Name, "...")
	p.notes = append(p.notes, fmt.Sprintf("%s is not part of %s, so both sides read it as it is now", name, base))
	return path
}
