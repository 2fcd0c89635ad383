package importyaml

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

// mirror is a private copy of as much of a project as its fleet reads. The rest may be gigabytes.
type mirror struct {
	project, dir string

	mutex  sync.Mutex
	wanted map[string]bool // paths in dir that an evaluation looked at
	copies int
}

func newMirror(project, dir string) *mirror {
	return &mirror{project: project, dir: dir, wanted: map[string]bool{}}
}

// movePath moves a path from below one directory to below another.
func movePath(path, from, to string) (string, bool) {
	relative, inside := files.Relative(from, filepath.Clean(path))
	if !inside {
		return path, false
	}
	return filepath.Join(to, relative), true
}

func (m *mirror) copyOf(path string) string {
	copied, _ := movePath(path, m.project, m.dir)
	return copied
}

func (m *mirror) sawInput(path string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.wanted[path] = true
}

// copyWanted copies what evaluations have looked for in vain, and reports whether there was any.
func (m *mirror) copyWanted() (grew bool, err error) {
	before := m.copies
	for copied := range m.wanted {
		path, inside := movePath(copied, m.dir, m.project)
		info, missing := os.Stat(path)
		if !inside || missing != nil {
			continue
		}
		if info.IsDir() {
			err = errors.Join(err, m.copyDir(path, func(string, fs.DirEntry) bool { return false }))
		} else if _, absent := os.Stat(copied); absent != nil {
			// A module that reads one file of a directory tends to read the next.
			// If the extension is no valid glob, only that shortcut is lost.
			alike, _ := fs.Glob(os.DirFS(filepath.Dir(path)), "*"+filepath.Ext(path))
			err = errors.Join(err, m.copyPath(path))
			for _, name := range alike {
				if filepath.Ext(name) == filepath.Ext(path) {
					err = errors.Join(err, m.copyPath(filepath.Join(filepath.Dir(path), name)))
				}
			}
		}
	}
	clear(m.wanted)
	return m.copies > before, err
}

// copyDir copies a directory's entries, and the contents of those directories that descend picks.
func (m *mirror) copyDir(dir string, descend func(path string, entry fs.DirEntry) bool) error {
	err := m.copyPath(dir)
	if !files.Within(m.project, files.RealPath(dir)) {
		return err
	}
	entries, _ := os.ReadDir(dir) // if a module needs them, the render says so
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); entry.IsDir() && descend(path, entry) {
			err = errors.Join(err, m.copyDir(path, descend))
		} else {
			err = errors.Join(err, m.copyPath(path))
		}
	}
	return err
}

// copyPath copies one entry and the way to it.
// Links stay links, so the sandbox judges them as it would in the project.
func (m *mirror) copyPath(path string) error {
	copied, inside := movePath(path, m.project, m.dir)
	if !inside || files.Exists(copied) {
		return nil
	}
	info, missing := os.Lstat(path)
	if missing != nil {
		return nil //nolint:nilerr // what the project lacks, so does the copy
	}
	if err := m.copyPath(filepath.Dir(path)); err != nil {
		return err
	}
	if !files.Within(m.project, files.RealPath(filepath.Dir(path))) {
		return nil // a link leads out of the project, and the copy's does too
	}
	switch {
	case info.IsDir():
		m.copies++
		return os.MkdirAll(copied, 0o700)
	case info.Mode()&fs.ModeSymlink != 0:
		m.copies++
		target := files.RealPath(path)
		return errors.Join(os.Symlink(m.copyOf(target), copied), m.copyPath(target))
	case info.Mode().IsRegular():
		return m.copyFile(path, copied)
	}
	return nil
}

func (m *mirror) copyFile(path, copied string) error {
	source, err := os.Open(path)
	if err != nil {
		return nil // if a module reads it, the render says so
	}
	defer source.Close()
	target, err := os.OpenFile(copied, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) { // it came along as the target of a link
		return nil
	}
	if err != nil {
		return err
	}
	m.copies++
	_, err = target.ReadFrom(source)
	return errors.Join(err, target.Close())
}

// relocate makes problems speak of the project, not of the copy.
func (m *mirror) relocate(problems problem.List) problem.List {
	var pairs []string
	for _, spelling := range []string{problem.Path(m.dir), m.dir} {
		pairs = append(pairs, spelling+"/", strings.TrimPrefix(problem.Path(m.project)+"/", "./"))
	}
	paths := strings.NewReplacer(pairs...)
	for i := range problems {
		p := &problems[i]
		p.File, _ = movePath(p.File, m.dir, m.project)
		p.Message = paths.Replace(p.Message)
		p.Hint = paths.Replace(p.Hint)
	}
	return problems
}
