package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

// Snapshot is a temporary copy of a revision's files.
type Snapshot struct {
	Revision
	Dir string // stands for the top of the work tree

	repo    *Repo
	scratch string
}

// Extract copies a revision, without the directories in except, and touches neither the work tree nor the index.
// The files are those of a checkout: line ends and filters apply. The caller must Close it.
func (r *Repo) Extract(ctx context.Context, revision Revision, except ...string) (*Snapshot, error) {
	scratch, err := os.MkdirTemp("", "fleetgen-revision-")
	if err != nil {
		return nil, err
	}
	s := &Snapshot{Revision: revision, repo: r, scratch: scratch}
	s.Dir, err = filepath.EvalSymlinks(scratch)
	if err == nil {
		s.Dir = filepath.Join(s.Dir, "tree")
		err = s.checkOut(ctx, r, revision.Commit, except)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// privateIndex returns repo with an index of its own, which holds a commit. The user's index stays as it is.
func (s *Snapshot) privateIndex(ctx context.Context, repo *Repo, commit string) (*Repo, error) {
	dir, err := os.MkdirTemp(s.scratch, "index")
	if err != nil {
		return nil, err
	}
	private := repo.with("GIT_INDEX_FILE=" + filepath.Join(dir, "index"))
	return private, private.do(ctx, "read-tree", "--no-sparse-checkout", commit)
}

func (s *Snapshot) checkOut(ctx context.Context, repo *Repo, commit string, except []string) error {
	into, _ := s.Path(repo.Dir)
	if err := os.MkdirAll(into, 0o700); err != nil {
		return err
	}
	private, err := s.privateIndex(ctx, repo, commit)
	if err != nil {
		return err
	}
	entries, err := repo.Entries(ctx, commit)
	if err != nil {
		return err
	}
	var paths strings.Builder
	for _, entry := range entries {
		original := repo.Dir + "/" + entry.Path
		isLeftOut := slices.ContainsFunc(except, func(dir string) bool { return strings.HasPrefix(original, dir+"/") })
		switch {
		case isLeftOut, entry.Mode == Directory:
		case entry.Mode != Submodule:
			paths.WriteString(entry.Path + "\x00")
		case files.Exists(filepath.Join(original, ".git")): // a submodule that is not checked out is absent on both sides
			if err := s.checkOut(ctx, &Repo{Dir: original}, entry.Hash, except); err != nil {
				return problem.In(original, "cannot read this submodule as %s has it", s.Name).
					WithHint("%v\nFetch its history.", err)
			}
		}
	}
	_, err = private.run(ctx, strings.NewReader(paths.String()), "checkout-index", "-z", "--stdin", "--prefix="+into+"/")
	return err
}

// Path returns where the snapshot has a real, absolute path of the work tree.
func (s *Snapshot) Path(original string) (string, bool) {
	relative, inside := s.repo.Relative(original)
	return filepath.Join(s.Dir, relative), inside
}

// Relocate restates an error about the snapshot's files in git's spelling, REVISION:PATH.
func (s *Snapshot) Relocate(err error) error {
	problems := slices.Clone(problem.From(err))
	respell := strings.NewReplacer(problem.Path(s.Dir)+"/", s.Name+":", s.Dir+"/", s.Name+":").Replace
	for i, p := range problems {
		problems[i].File = respell(p.File)
		problems[i].Message = respell(p.Message)
		problems[i].Hint = respell(p.Hint)
	}
	return problems.Err()
}

// Close deletes the copy.
func (s *Snapshot) Close() error { return os.RemoveAll(s.scratch) }
