package tree

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
)

// scan lists the whole tree in dir, but for dot-directories and those in unwalked.
func scan(dir string, unwalked []string) (*folder, error) {
	top := &folder{path: dir}
	if err := top.list(unwalked); err != nil {
		return nil, err
	}
	failures := make([]problem.List, len(top.children))
	parallel.Do(len(top.children), func(i int) {
		// all descends into the children that list has just found.
		for dir := range top.children[i].all() {
			failures[i] = append(failures[i], problem.From(dir.list(unwalked))...)
		}
	})
	return top, slices.Concat(failures...).Err()
}

func (d *folder) list(unwalked []string) error {
	entries, err := os.ReadDir(d.path)
	if err != nil {
		return unreadableDir(d.path, err)
	}
	for _, entry := range entries {
		name := entry.Name()
		path := filepath.Join(d.path, name)
		if isHidden(name) || slices.Contains(unwalked, path) {
			continue
		}
		symlink := entry.Type()&fs.ModeSymlink != 0
		switch {
		case !entry.IsDir() && (!symlink || !files.IsDir(path)):
			d.files = append(d.files, name)
			if symlink {
				d.symlinks = append(d.symlinks, name)
			}
		case (symlink || d.linked) && d.depth() >= leafDepth:
			// Links are followed only far enough to see whether they hide a leaf, so cycles end.
		default:
			parts := append(slices.Clip(d.parts), name)
			d.children = append(d.children, &folder{path: path, parts: parts, linked: symlink || d.linked})
		}
	}
	return nil
}

func unreadableDir(dir string, err error) problem.Problem {
	return problem.In(dir, "cannot read the directory: %v", files.Cause(err)).
		WithHint("It may hold leaves. Make it readable, or move it out of the fleet.")
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }
