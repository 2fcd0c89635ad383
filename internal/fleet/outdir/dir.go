package outdir

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
)

// Dir is an open output directory.
type Dir struct {
	path    string   // absolute
	root    *os.Root // nil if the directory is absent
	top     *os.File // the same directory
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
	d.root, err = os.OpenRoot(path + "/")
	if errors.Is(err, fs.ErrNotExist) {
		return d, nil
	}
	if err == nil {
		d.top, err = d.root.Open(".")
	}
	if err != nil {
		_ = d.Close()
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
	if d.top != nil {
		err = errors.Join(err, d.top.Close())
		d.top = nil
	}
	return err
}

// ReadFile reads a file; a missing one gives an error that is fs.ErrNotExist.
func (d *Dir) ReadFile(path string) ([]byte, error) {
	if d.root == nil {
		return nil, &fs.PathError{Op: "open", Path: problem.Path(d.abs(path)), Err: fs.ErrNotExist}
	}
	data, err := d.readFile(path)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: problem.Path(d.abs(path)), Err: files.Cause(err)}
	}
	return data, nil
}

// readFlags has O_NONBLOCK, which keeps a pipe from blocking and saves four system calls per file.
const readFlags = os.O_RDONLY | syscall.O_NONBLOCK

func (d *Dir) readFile(path string) ([]byte, error) {
	file, err := d.root.OpenFile(path, readFlags, 0)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(file)
	return data, errors.Join(err, file.Close())
}

// openFolder is for reading a folder whose parents have just been listed, so they are known to be no links.
// os.Root would open each of them again, and look up every entry.
func (d *Dir) openFolder(path string) (*os.File, error) {
	descriptor, err := files.Uninterrupted(func() (int, error) {
		const flags = unix.O_RDONLY | unix.O_DIRECTORY | unix.O_NOFOLLOW | unix.O_CLOEXEC
		return unix.Openat(int(d.top.Fd()), path, flags, 0)
	})
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(descriptor), d.abs(path)), nil
}

// listing is the types of a folder's entries, by their exact names. Files are looked up here and never by
// opening them, which makes a plan the same whether or not the file system ignores case.
type listing map[string]fs.FileMode

func list(folder *os.File) (listing, error) {
	found, err := folder.ReadDir(-1)
	entries := make(listing, len(found))
	for _, entry := range found {
		entries[entry.Name()] = entry.Type()
	}
	return entries, err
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
