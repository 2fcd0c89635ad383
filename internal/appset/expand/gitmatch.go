package expand

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/git/repos"
	"fleetgen/internal/kube/manifest"
)

// treeIndex lets a generator that runs once for each row of a matrix look only at the paths that it could match.
type treeIndex struct {
	tree               *repos.Tree
	directories, files sortedPaths
	directoryLinks     func() []string
	uncommitted        func() *treeIndex
	contents           parallel.Memo[string, []params]
}

func newTreeIndex(ctx context.Context, tree *repos.Tree) *treeIndex {
	index := &treeIndex{
		tree: tree, directories: slices.Sorted(slices.Values(tree.Directories())), files: tree.Files(),
		directoryLinks: sync.OnceValue(tree.DirectoryLinks),
	}
	index.uncommitted = sync.OnceValue(func() *treeIndex { return index.changesIn(tree.UncommittedFiles(ctx)) })
	return index
}

type sortedPaths []string

// matching tests the paths that start as pattern does, up to its first special character.
func (p sortedPaths) matching(pattern string, matches func(pattern, name string) bool) (names []string) {
	prefix := pattern
	if end := strings.IndexAny(pattern, `*?[{\`); end >= 0 {
		prefix = strings.TrimSuffix(pattern[:end], "/") // a/** can match a
	}
	for i := sort.SearchStrings(p, prefix); i < len(p) && strings.HasPrefix(p[i], prefix); i++ {
		if matches(pattern, p[i]) {
			names = append(names, p[i])
		}
	}
	return names
}

// selectPaths returns, sorted, what some pattern includes and none excludes.
func selectPaths(patterns []manifest.Value, find func(pattern string) ([]string, error)) ([]string, error) {
	excluded := map[string]bool{}
	for _, item := range patterns {
		pattern := as[string](manifest.At(item, "path"))
		names, err := find(pattern)
		if err != nil {
			return nil, fmt.Errorf("path %q: %w", pattern, err)
		}
		for _, name := range names {
			excluded[name] = excluded[name] || as[bool](manifest.At(item, "exclude"))
		}
	}
	maps.DeleteFunc(excluded, func(_ string, is bool) bool { return is })
	return slices.Sorted(maps.Keys(excluded)), nil
}

func (r *run) matchDirectories(at string, index *treeIndex, patterns []manifest.Value) []string {
	dirs, _ := selectPaths(patterns, func(pattern string) ([]string, error) {
		if _, err := path.Match(pattern, ""); err != nil {
			r.warn("%s: the path %q is malformed, so it matches nothing", at, pattern)
		} else if pattern != path.Clean(pattern) || pattern == "." || path.IsAbs(pattern) ||
			strings.HasPrefix(pattern, "../") {
			r.warn("%s: the path %q matches nothing; write it without `.`, `..` and outer slashes", at, pattern)
		}
		return index.directories.matching(pattern, func(pattern, dir string) bool {
			matched, _ := path.Match(pattern, dir)
			return matched && (r.HiddenDirectories || !strings.Contains("/"+dir, "/."))
		}), nil
	})
	slices.SortFunc(dirs, func(a, b string) int { return slices.Compare(strings.Split(a, "/"), strings.Split(b, "/")) })
	return dirs
}

func (r *run) matchFiles(index *treeIndex, patterns []manifest.Value) ([]string, error) {
	return selectPaths(patterns, func(pattern string) ([]string, error) {
		if r.NewGlobbing {
			return index.glob(pattern)
		}
		pathspec, err := cleanPathspec(pattern)
		if err != nil {
			return nil, err
		}
		return index.files.matching(pathspec, matchPathspec), nil
	})
}

func (x *treeIndex) glob(pattern string) ([]string, error) {
	pattern = path.Join(".", pattern)
	if leavesRepository(pattern) {
		return nil, errOutside
	}
	if !doublestar.ValidatePattern(pattern) {
		return nil, doublestar.ErrBadPattern
	}
	dirs := x.directories.matching(pattern, doublestar.MatchUnvalidated)
	if pattern == "." {
		dirs = []string{"."}
	}
	for _, link := range x.directoryLinks() {
		for leading := path.Dir(pattern); leading != "."; leading = path.Dir(leading) {
			if matched, _ := doublestar.Match(leading, link); matched {
				return nil, fmt.Errorf("it goes through %s, a link to a directory, "+
					"which Argo CD follows and fleetgen does not; name the directory itself", link)
			}
		}
	}
	if len(dirs) > 0 {
		return nil, fmt.Errorf("it matches the directory %s, which Argo CD fails to read as a file; "+
			"end it in a file name, such as *.yaml", dirs[0])
	}
	return x.files.matching(pattern, doublestar.MatchUnvalidated), nil
}
