// Package scaffold writes the sources of a fleet: its templates, a first tree, and new leaves.
package scaffold

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

const (
	dirMode  = 0o755
	fileMode = 0o644
)

type file struct {
	path    string
	content []byte
}

// filesOf reads every file of source, in order of their slash-separated paths.
func filesOf(source fs.FS) ([]file, error) {
	var files []file
	err := fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(source, path)
		files = append(files, file{path, content})
		return err
	})
	return files, err
}

func (f file) under(dir string) file {
	return file{filepath.Join(dir, filepath.FromSlash(f.path)), f.content}
}

// createAll writes files that must not exist yet. If one fails, it takes back all that it made.
func createAll(files []file) ([]string, error) {
	var made creation
	paths := make([]string, len(files))
	for i, file := range files {
		if err := made.file(file); err != nil {
			made.undo()
			return nil, cannotWrite(file.path, err)
		}
		paths[i] = file.path
	}
	return paths, nil
}

// creation lists the files and directories made so far.
type creation []string

func (c *creation) dir(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := c.dir(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.Mkdir(path, dirMode); err != nil {
		return err
	}
	*c = append(*c, path)
	return nil
}

func (c *creation) file(wanted file) error {
	if err := c.dir(filepath.Dir(wanted.path)); err != nil {
		return err
	}
	out, err := os.OpenFile(wanted.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
	if err != nil {
		return err
	}
	*c = append(*c, wanted.path)
	_, err = out.Write(wanted.content)
	return errors.Join(err, out.Close())
}

func (c *creation) undo() {
	for _, path := range slices.Backward(*c) {
		_ = os.Remove(path) // the failure that led here is the one to report
	}
}

func cannotWrite(path string, err error) problem.Problem {
	return problem.In(path, "cannot be written: %v", files.Cause(err))
}
