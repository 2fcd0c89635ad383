package fleet

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/git"
	"fleetgen/internal/git/gaps"
)

// Revision finds the repository that holds the fleet, and a revision of it.
func (f *Fleet) Revision(ctx context.Context, name string) (*git.Repo, git.Revision, error) {
	repo, err := git.Open(ctx, f.Tree.Dir)
	if err != nil {
		return nil, git.Revision{}, err
	}
	if err := repo.CheckSpelling(f.Tree.Dir, files.RealPath(f.Out)); err != nil {
		return nil, git.Revision{}, err
	}
	revision, err := repo.Resolve(ctx, name)
	return repo, revision, err
}

// BehindWarning explains why a comparison with base shows changes that the branch did not make, if it will.
// Commits that change only out do not count.
func BehindWarning(ctx context.Context, repo *git.Repo, base git.Revision, out string) problem.List {
	behind, _ := repo.Behind(ctx, base, out) // if git cannot count, the comparison still stands
	if behind == 0 {
		return nil
	}
	commits := problem.Count(behind, "commit", "commits")
	warning := problem.In("", "%s has %s that HEAD lacks, whose changes show reversed", base.Name, commits)
	return problem.List{warning.WithHint("To see this branch's changes alone, pass --base %s...", base.Name)}
}

// At returns the fleet as a snapshot has it, or nil if the snapshot has none there. It selects the same leaves,
// as far as they exist: if none does, its selection is empty, which means all. [Fleet.RenderAt] minds that.
func (f *Fleet) At(ctx context.Context, snapshot *git.Snapshot) (*Fleet, error) {
	dir, inside := snapshot.Path(f.Tree.Dir)
	if !inside {
		return nil, problem.In(f.Tree.Dir, "the fleet lies outside the git work tree")
	}
	out, _ := snapshot.Path(files.RealPath(f.Out))
	return f.at(ctx, snapshot, dir, out)
}

func (f *Fleet) at(ctx context.Context, snapshot *git.Snapshot, dir, out string) (*Fleet, error) {
	if err := copySources(ctx, snapshot, dir, out); err != nil {
		return nil, err
	}
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	walked, err := tree.Walk(dir, out)
	if errors.Is(err, tree.ErrNoRoot) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	earlier := &Fleet{Settings: f.Settings, Tree: walked, Out: out, snapshot: snapshot, snapshotRoot: snapshot.Dir}
	earlier.anyHelm = true
	earlier.found = &found{}
	// With the selection as it was given: the one below names only leaves that can be seen.
	if err := gaps.Refuse(earlier.Select(f.Selection).hiddenLeaves(&snapshot.Gaps)); err != nil {
		return nil, err
	}
	// Divided as the fleet is now, so that both sides of a leaf meet in one shard.
	earlier.Selection.Shard = f.Selection.Shard
	if f.Selection.Unsharded().All() {
		return earlier, nil
	}
	// Named one by one, since a path or glob that is new would match nothing there, which is an error.
	for _, leaf := range walked.Leaves {
		if f.Selection.Matches(leaf.ID) {
			earlier.Selection.Prefixes = append(earlier.Selection.Prefixes, leaf.String())
		}
	}
	return earlier, nil
}

// RenderAt renders the selection from a snapshot's own sources. Their warnings are history, and are dropped.
// earlier is the fleet there, as [Fleet.At] returns it.
func (f *Fleet) RenderAt(ctx context.Context, snapshot *git.Snapshot) (past *render.Render, earlier *Fleet, err error) {
	return f.PrepareAt(ctx, snapshot)()
}

// PrepareAt does the file work of [Fleet.RenderAt], which can overlap another render, and returns the rest.
func (f *Fleet) PrepareAt(ctx context.Context, snapshot *git.Snapshot) func() (*render.Render, *Fleet, error) {
	earlier, err := f.At(ctx, snapshot)
	return func() (past *render.Render, _ *Fleet, _ error) {
		switch {
		case err != nil:
		case earlier == nil:
			return &render.Render{}, nil, nil
		case earlier.Selection.Unsharded().All() && !f.Selection.Unsharded().All(): // no selected leaf was there
			return &render.Render{}, earlier, nil
		default:
			past, err = earlier.Observed(WithoutWarnings{f.Observer}).Render(ctx)
		}
		if err != nil && ctx.Err() == nil {
			line := snapshot.Name + " does not render; without --base, the comparison is with " + problem.Folder(f.Out)
			return nil, nil, problem.Outcome{Err: snapshot.Relocate(err), Line: line}
		}
		return past, earlier, err
	}
}

// copySources has a snapshot copy the fleet in dir, and all modules: what it takes to find the leaves, and most
// of what they read. [Fleet.Seeing] gets the rest.
func copySources(ctx context.Context, snapshot *git.Snapshot, dir, out string) error {
	dir = gaps.Resolve(dir)[0]
	if err := gaps.Refuse(snapshot.Gaps.Hit(dir)); err != nil {
		return err
	}
	templates := filepath.Join(filepath.Dir(dir), "templates")
	return snapshot.Fill(ctx, snapshot.Dir, func(file git.File) bool {
		own := files.Within(dir, file.Copy) && !files.Within(out, file.Copy) || files.Within(templates, file.Copy)
		if isModule(file.Copy) {
			return own || !file.Filtered
		}
		return own && !file.Filtered || strings.HasPrefix(filepath.Base(file.Copy), "PklProject")
	})
}

// OpenIn opens a fleet that lies in a snapshot, with its output. Modules may read the files under root.
// Its observer hears of the revision's files, not of their temporary copies.
func OpenIn(ctx context.Context, snapshot *git.Snapshot, dir, out, root string, settings Settings) (*Fleet, error) {
	if err := copySources(ctx, snapshot, dir, out); err != nil {
		return nil, err
	}
	if err := snapshot.Fill(ctx, out, func(git.File) bool { return true }); err != nil {
		return nil, err
	}
	settings.Observer = relocating{settings.Observer, snapshot}
	f, err := Open(Scope{Paths: []string{dir}, Out: out}, settings)
	if err != nil {
		return nil, err
	}
	f.snapshot, f.snapshotRoot = snapshot, root
	return f, nil
}

type relocating struct {
	Observer
	snapshot *git.Snapshot
}

func (r relocating) Note(format string, args ...any) {
	r.Observer.Note("%v", r.snapshot.Relocate(problem.In("", format, args...)))
}

func (r relocating) Warn(warnings problem.List) {
	r.Observer.Warn(problem.From(r.snapshot.Relocate(warnings.Err())))
}
