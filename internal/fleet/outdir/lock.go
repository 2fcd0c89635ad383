package outdir

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

const (
	lockPatience = time.Minute
	lockInterval = 20 * time.Millisecond
)

// Lock opens the directory for writing, and creates it if need be. If another run holds it,
// Lock calls waiting (unless nil) once, and waits for up to a minute.
func Lock(ctx context.Context, path string, waiting func()) (*Dir, error) {
	if waiting == nil {
		waiting = func() {}
	}
	return lockWithin(ctx, path, lockPatience, sync.OnceFunc(waiting))
}

func lockWithin(ctx context.Context, path string, patience time.Duration, waiting func()) (*Dir, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	timeout := time.After(patience)
	var created []string
	for {
		if missing := missingDirs(path); len(missing) > len(created) {
			created = missing
		}
		d, err := tryLock(path)
		switch {
		case err == nil:
			d.created = created
			return d, nil
		case errors.Is(err, syscall.EWOULDBLOCK):
			waiting()
		case errors.Is(err, fs.ErrNotExist): // the run before us removed it again
		default:
			return nil, problem.In(path, "cannot open the output directory for writing: %v", files.Cause(err))
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-timeout:
			return nil, problem.In(path, "another fleetgen run has held the output directory for %v", patience).
				WithHint("Let it finish, or stop it, and run again. The lock ends with its process; there is no file to delete.")
		case <-time.After(lockInterval):
		}
	}
}

// tryLock locks the directory itself, so that there is no lock file to leave behind.
func tryLock(path string) (_ *Dir, err error) {
	if err := os.MkdirAll(path, folderMode); err != nil {
		return nil, err
	}
	d, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = d.Close()
		}
	}()
	if d.root == nil {
		return nil, fs.ErrNotExist
	}
	d.lock, err = d.root.Open(".")
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(d.lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, err
	}
	// Between opening and locking, the directory may have been removed or replaced.
	held, err := d.lock.Stat()
	if err != nil {
		return nil, err
	}
	named, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !os.SameFile(held, named) {
		return nil, fs.ErrNotExist
	}
	return d, nil
}

// missingDirs returns path and its parents, as far as they do not exist.
func missingDirs(path string) []string {
	var missing []string
	for ; ; path = filepath.Dir(path) {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			return missing
		}
		missing = append(missing, path)
	}
}
