package gaps

import (
	"path/filepath"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/git/index"
)

// Find returns the gaps of the work trees around some real paths, and of their submodules. It does not run git.
func Find(paths ...string) (*Set, error) {
	f := finder{set: &Set{}, visited: map[string]bool{}, present: map[string]bool{}}
	for _, path := range paths {
		for !isTop(path) && path != filepath.Dir(path) {
			path = filepath.Dir(path)
		}
		if _, err := f.visit(path); err != nil {
			return nil, err
		}
	}
	return f.set, nil
}

func isTop(dir string) bool { return files.Exists(filepath.Join(dir, ".git")) }

type finder struct {
	set     *Set
	visited map[string]bool // the tops of work trees
	present map[string]bool // directories
}

// visit adds the gaps of one work tree, and reports whether it is checked out at all.
func (f *finder) visit(top string) (bool, error) {
	if f.visited[top] || !isTop(top) {
		return f.visited[top], nil
	}
	entries, err := index.Read(top)
	if err != nil {
		return false, err
	}
	f.visited[top] = true
	for _, entry := range entries {
		if !entry.Skipped && !entry.Assumed && !entry.Submodule {
			continue
		}
		path := filepath.Join(top, entry.Path)
		if entry.Submodule && (!entry.Skipped || files.Exists(path)) {
			err = f.visitSubmodule(path)
		} else if entry.Directory || !f.dirExists(filepath.Dir(path)) || !files.Exists(path) {
			f.add(Gap{Path: path, Directory: entry.Directory || entry.Submodule}, func(lacked string) problem.Problem {
				return leftOut(lacked, entry)
			})
		}
		if err != nil {
			return false, err
		}
	}
	// A clone that was never checked out has its own directory, and no index in it.
	gitDir := index.GitDir(top)
	f.visited[top] = len(entries) > 0 || !files.IsDir(gitDir) || files.Exists(filepath.Join(gitDir, "index"))
	return f.visited[top], nil
}

func (f *finder) visitSubmodule(path string) error {
	checkedOut, err := f.visit(path)
	if err == nil && !checkedOut {
		f.add(Gap{Path: path, Directory: true}, func(string) problem.Problem { return AbsentSubmodule(path) })
	}
	return err
}

// add records a gap, and the listings that it shortens. cause is given the outermost path that is absent.
func (f *finder) add(gap Gap, cause func(lacked string) problem.Problem) {
	lacked := gap.Path
	for !f.dirExists(filepath.Dir(lacked)) {
		lacked = filepath.Dir(lacked)
	}
	gap.Cause = cause(lacked)
	f.set.Add(gap)
	if gap.Directory && f.dirExists(gap.Path) {
		return
	}
	for path := gap.Path; len(path) >= len(lacked); path = filepath.Dir(path) {
		f.set.lacking[Key(filepath.Dir(path))] = gap
	}
}

func (f *finder) dirExists(dir string) bool {
	if _, known := f.present[dir]; !known {
		f.present[dir] = files.IsDir(dir)
	}
	return f.present[dir]
}

// AbsentSubmodule is the cause of a submodule that is not checked out.
func AbsentSubmodule(path string) problem.Problem {
	return problem.In(path, "this git submodule is not checked out, so its files would count as deleted").
		WithHint("Run `git submodule update --init --recursive`. In CI, set `submodules: recursive` " +
			"or GIT_SUBMODULE_STRATEGY: recursive.\nIf it is meant to go, remove it with `git rm`.")
}

func leftOut(path string, entry index.Entry) problem.Problem {
	const remedy = "If it is meant to go, commit its removal."
	if !entry.Skipped {
		return problem.In(path, "this is absent, but git keeps it because it is marked assume-unchanged").
			WithHint("Clear the mark with `git update-index --no-assume-unchanged`, and restore it.\n%s", remedy)
	}
	return problem.In(path, "git has this, but a sparse checkout or skip-worktree leaves it out").
		WithHint("It would count as deleted. Get it with `git sparse-checkout add` or `git sparse-checkout disable`;\n"+
			"without a sparse checkout, with `git update-index --no-skip-worktree` and `git restore`.\n%s", remedy)
}

// RefuseBelow is the refusal for a directory all of which must be seen, or nil if it can be.
func RefuseBelow(dir string) error {
	dir = files.RealPath(dir)
	missing, err := Find(dir)
	if err != nil {
		return err
	}
	return Refuse(missing.Below(dir, Every))
}

// Every says of any gap that it matters.
func Every(Gap, []string) bool { return true }
