// Package scaffold writes the sources of a fleet: its templates, a first tree, and new leaves.
package scaffold

import (
	"io/fs"
	"path/filepath"

	"fleetgen/internal/author/change"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

type file struct {
	path    string
	content []byte
}

// filesOf reads every file of source, in order of their slash-separated paths.
func filesOf(source fs.FS) ([]file, error) {
	var found []file
	err := fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(source, path)
		found = append(found, file{path, content})
		return err
	})
	return found, err
}

func (f file) under(dir string) file {
	return file{filepath.Join(dir, filepath.FromSlash(f.path)), f.content}
}

// creating returns the change that adds files, none of which may exist.
func creating(wanted []file) *change.Set {
	set := &change.Set{}
	for _, file := range wanted {
		set.Create(file.path, file.content)
	}
	return set
}

func cannotRead(path string, err error) problem.Problem {
	return problem.In(path, "cannot be read: %v", files.Cause(err))
}
