package expand

import (
	"maps"
	"path"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

// changesIn indexes changed files, and those of their directories that x lacks.
func (x *treeIndex) changesIn(files []string) *treeIndex {
	added := map[string]bool{}
	for _, file := range files {
		for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
			if _, committed := slices.BinarySearch(x.directories, dir); !committed {
				added[dir] = true
			}
		}
	}
	return &treeIndex{
		directories: slices.Sorted(maps.Keys(added)), files: slices.Sorted(slices.Values(files)),
		directoryLinks: func() []string { return nil },
	}
}

// warnOfUncommitted tells why a new directory or an edited file has no effect.
func (r *run) warnOfUncommitted(at string, index *treeIndex, spec object) {
	var names []string
	if patterns := as[[]manifest.Value](spec["directories"]); len(patterns) > 0 {
		names = r.matchDirectories(at, index.uncommitted(), patterns)
	} else {
		// A pattern that fails here is reported once the files are committed.
		names, _ = r.matchFiles(index.uncommitted(), as[[]manifest.Value](spec["files"]))
	}
	if len(names) > 0 {
		r.warn("%s reads a commit, so uncommitted changes do not count: %s; "+
			"commit them, or preview them with --base HEAD", at, problem.Some(names, 3))
	}
}
