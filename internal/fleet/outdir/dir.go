package outdir

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
)

// Dir is an open output directory.
type Dir struct {
	path    string   // absolute
	root    *os.Root // nil if the directory is absent
	lock    *os.File // nil if it is open for reading
	created []string // the directories that Lock made, deepest first

	// checkpoint runs before each change to the disk, so that tests can stop a run anywhere.
	checkpoint func() error
}

// Open opens the directory for reading. It may be absent, and is not created.
func Open(path string) (*Dir, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	d := &Dir{path: path, checkpoint: func() error { return nil }}
	// The slash makes opening anything but a directory fail, where a pipe would block.
	if d.root, err = os.OpenRoot(path + "/"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, d.failure(".", "open the output directory", err)
	}
	return d, nil
}

// Path is absolute.
func (d *Dir) Path() string { return d.path }

// Close releases the directory. If Lock created it and it is still empty, it is removed.
func (d *Dir) Close() error {
	// Before unlocking, so that a waiting run notices.
	for _, path := range d.created {
		if syscall.Rmdir(path) != nil {
			break
		}
	}
	d.created = nil
	var err error
	if d.lock != nil {
		err = d.lock.Close()
		d.lock = nil
	}
	if d.root != nil {
		err = errors.Join(err, d.root.Close())
	}
	return err
}

// ReadFile reads a file; a missing one gives an error that is fs.ErrNotExist.
func (d *Dir) ReadFile(path string) ([]byte, error) {
	if d.root == nil {
		return nil, &fs.PathError{Op: "open", Path: problem.Path(d.abs(path)), Err: fs.ErrNotExist}
	}
	data, err := readFile(d.root, path, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: problem.Path(d.abs(path)), Err: files.Cause(err)}
	}
	return data, nil
}

// readFlags has O_NONBLOCK, which keeps a pipe from blocking and saves four system calls per file.
const readFlags = os.O_RDONLY | syscall.O_NONBLOCK

func readFile(root *os.Root, name string, sizeHint int64) ([]byte, error) {
	file, err := root.OpenFile(name, readFlags, 0)
	if err != nil {
		return nil, err
	}
	buffer := bytes.NewBuffer(make([]byte, 0, sizeHint+bytes.MinRead))
	_, err = buffer.ReadFrom(file)
	return buffer.Bytes(), errors.Join(err, file.Close())
}

// list describes a folder's entries without following symbolic links.
func list(folder *os.Root) (map[string]fs.FileInfo, error) {
	file, err := folder.OpenFile(".", readFlags, 0)
	if err != nil {
		return nil, err
	}
	infos, err := file.Readdir(-1)
	entries := make(map[string]fs.FileInfo, len(infos))
	for _, info := range infos {
		entries[info.Name()] = info
	}
	return entries, errors.Join(err, file.Close())
}

func (d *Dir) abs(path string) string {
	return filepath.Join(d.path, filepath.FromSlash(path))
}

func (d *Dir) failure(path, attempt string, err error) problem.Problem {
	return problem.In(d.abs(path), "cannot %s: %v", attempt, files.Cause(err))
}

// workers is capped because file systems serialise much of this work.
func workers() int {
	return min(runtime.GOMAXPROCS(0), 8)
}

// inParallel has no context: work on the directory stops only at the points where that is safe.
func inParallel(count int, do func(i int) error) error {
	return parallel.Each(context.Background(), count, workers(), do)
}
