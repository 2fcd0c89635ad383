package change

import (
	"crypto/sha256"
	"errors"
	"fmt"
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

// Applied remembers how to take a set of changes back.
type Applied struct {
	within    string
	reversals []reversal
}

type reversal struct {
	path string
	run  func() error
}

// Undo restores the files and directories as they were, and reports those that it could not.
func (a *Applied) Undo() error {
	var problems problem.List
	for _, reversal := range slices.Backward(a.reversals) {
		if err := reversal.run(); err != nil {
			problems = append(problems, problem.In(reversal.path, "could not be put back as it was: %v", files.Cause(err)))
		}
	}
	a.reversals = nil
	return problems.Err()
}

func (a *Applied) onUndo(path string, run func() error) {
	a.reversals = append(a.reversals, reversal{path, run})
}

func (a *Applied) do(s step) error {
	dir := filepath.Dir(s.path)
	if a.within != "" && !files.Within(files.RealPath(a.within), files.RealPath(dir)) {
		return fmt.Errorf("its path leads out of %s", problem.Folder(a.within))
	}
	if s.action == remove {
		return a.remove(s.path)
	}
	if err := a.makeDir(dir); err != nil {
		return err
	}
	if s.action == replace {
		return a.replace(s.path, s.content)
	}
	if err := writeNew(s.path, s.content, nil); err != nil {
		return err
	}
	a.onUndo(s.path, func() error { return os.Remove(s.path) })
	return nil
}

func (a *Applied) makeDir(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := a.makeDir(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, dirMode); err != nil {
		return err
	}
	a.onUndo(dir, func() error { return os.Remove(dir) })
	return nil
}

func (a *Applied) replace(path string, content []byte) error {
	old, restore, err := backUp(path)
	if err != nil {
		return err
	}
	if err := writeOver(path, content, old); err != nil {
		return err
	}
	a.onUndo(path, restore)
	return nil
}

func (a *Applied) remove(path string) error {
	old, restore, err := backUp(path)
	if err != nil {
		return err
	}
	if old != nil {
		if err := os.Remove(path); err != nil {
			return err
		}
		a.onUndo(path, restore)
	}
	if a.within == "" {
		return nil
	}
	for dir := filepath.Dir(path); dir != a.within && files.Within(a.within, dir); dir = filepath.Dir(dir) {
		// Removal fails, as it should, on a directory that holds anything else.
		if info, restore, err := backUp(dir); err == nil && info != nil && info.IsDir() && os.Remove(dir) == nil {
			a.onUndo(dir, restore)
		}
	}
	return nil
}

// backUp returns what is at path, or nil, and a way to bring that back once it has been replaced or removed.
func backUp(path string) (old fs.FileInfo, restore func() error, err error) {
	old, err = os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, func() error { return os.Remove(path) }, nil
	case err != nil:
		return nil, nil, err
	case old.IsDir():
		return old, func() error { return os.Mkdir(path, old.Mode().Perm()) }, nil
	case old.Mode().IsRegular():
		content, err := os.ReadFile(path)
		return old, func() error { return writeOver(path, content, old) }, err
	case old.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(path)
		return old, func() error {
			_ = os.Remove(path) // if something stays in the way, Symlink says so
			return os.Symlink(target, path)
		}, err
	}
	return nil, nil, errors.New("it is not a regular file")
}

// writeOver puts content at path in one step, by way of a draft beside it.
func writeOver(path string, content []byte, old fs.FileInfo) error {
	// A file's draft always has the same name, so that the next run clears away what a killed one left.
	sum := sha256.Sum256([]byte(filepath.Base(path)))
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".fleetgen-%x.tmp", sum[:8]))
	_ = os.Remove(draft) // if it stays, writeNew says so
	if err := writeNew(draft, content, old); err != nil {
		return err
	}
	err := os.Rename(draft, path)
	if err != nil {
		_ = os.Remove(draft) // the failure that led here is the one to report
	}
	return err
}

// writeNew creates a file, with the permissions of old if that is a regular file. A failure leaves no part of it.
func writeNew(path string, content []byte, old fs.FileInfo) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
	if err != nil {
		return err
	}
	if old != nil && old.Mode().IsRegular() {
		err = file.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = file.Write(content)
	}
	err = errors.Join(err, file.Close())
	if err != nil {
		_ = os.Remove(path) // the failure that led here is the one to report
	}
	return err
}
