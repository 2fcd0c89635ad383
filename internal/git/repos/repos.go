// Package repos reads the git repositories that Argo CD sources name, from local copies where there are any.
package repos

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/base/repourl"
	"fleetgen/internal/git"
)

// Options says where repositories are.
type Options struct {
	Dirs     map[string]string // by URL, as --repo gives them
	Checkout string            // a directory; the remotes of the work tree around it need no entry in Dirs
	Fetch    bool              // fetch other repositories, instead of failing
	NoCache  bool              // keep nothing that is fetched
}

// Set opens repositories by URL. It is safe for concurrent use.
type Set struct {
	*shared
	pin Pin
}

type shared struct {
	options      Options
	dirs         map[string]string // by normalized URL
	repositories parallel.Memo[string, *repository]
	trees        parallel.Memo[[2]string, *Tree]
	mutex        sync.Mutex
	closers      []func() error
}

// Pin makes some revisions of one local repository stand for another commit.
type Pin struct {
	Dir       string // the top of its work tree
	Revisions []string
	Commit    string // or WorkTree
}

// Missing says that a repository could be read, and lacks a revision or a path.
type Missing struct{ problem.Problem }

func (m Missing) Unwrap() error { return m.Problem }

// New checks the mappings. The caller must Close the set.
func New(ctx context.Context, options Options) (*Set, error) {
	set := &Set{shared: &shared{options: options, dirs: map[string]string{}}}
	for _, url := range slices.Sorted(maps.Keys(options.Dirs)) {
		given := options.Dirs[url]
		dir, err := filepath.Abs(given)
		if err == nil {
			dir, err = filepath.EvalSymlinks(dir)
		}
		if given == "" || err != nil || !files.IsDir(dir) {
			return nil, problem.In("", "--repo %s: %q is not a directory", repourl.Redact(url), given)
		}
		if other, taken := set.dirs[repourl.Normalize(url)]; taken && other != dir {
			return nil, problem.In("", "--repo gives two directories for %s", repourl.Redact(url)).WithHint("Keep one.")
		}
		set.dirs[repourl.Normalize(url)] = dir
	}
	if options.Checkout != "" {
		set.addRemotes(ctx, options.Checkout)
	}
	return set, nil
}

func (s *Set) addRemotes(ctx context.Context, dir string) {
	checkout, err := git.Open(ctx, dir)
	if err != nil {
		return // a fleet need not be in git
	}
	urls, _ := checkout.RemoteURLs(ctx) // without them, the repositories are fetched or reported as missing
	for _, url := range urls {
		key := repourl.Normalize(url)
		s.dirs[key] = cmp.Or(s.dirs[key], checkout.Dir)
	}
}

// Pinned returns a view of the set with a pin. It needs no Close of its own.
func (s *Set) Pinned(pin Pin) *Set { return &Set{shared: s.shared, pin: pin} }

// Local returns the directory that stands for a URL, if there is one.
func (s *Set) Local(url string) (dir string, mapped bool) {
	dir, mapped = s.dirs[repourl.Normalize(url)]
	return dir, mapped
}

// Open returns a repository's files at a revision; empty means HEAD. A plain directory is the same at every revision.
// The error is a [Missing] if only the revision is at fault. Trees can be read for as long as ctx lasts.
func (s *Set) Open(ctx context.Context, url, revision string) (*Tree, error) {
	revision = cmp.Or(revision, "HEAD")
	dir, mapped := s.Local(url)
	if mapped && !IsRepository(dir) {
		return s.trees.Get([2]string{dir}, func() (*Tree, error) { return s.plainTree(dir) })
	}
	if mapped && dir == s.pin.Dir && slices.Contains(s.pin.Revisions, revision) {
		revision = s.pin.Commit
		if revision == WorkTree {
			return s.trees.Get([2]string{dir, revision}, func() (*Tree, error) { return s.workTree(ctx, dir) })
		}
	}
	key := repourl.Normalize(url)
	return s.trees.Get([2]string{key, revision}, func() (*Tree, error) {
		repo, err := s.repositories.Get(key, func() (*repository, error) { return s.openRepository(ctx, url) })
		if err != nil {
			return nil, err
		}
		return repo.tree(ctx, revision)
	})
}

// IsRepository is false for a directory further down in a work tree.
func IsRepository(dir string) bool {
	has := func(name string) bool { return files.Exists(filepath.Join(dir, name)) }
	return has(".git") || has("HEAD") && has("objects") && has("refs")
}

func (s *shared) onClose(closer func() error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.closers = append(s.closers, closer)
}

// Close ends the processes that read trees, and deletes temporary copies.
func (s *Set) Close() (err error) {
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer())
	}
	return err
}
