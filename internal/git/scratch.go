package git

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"fleetgen/internal/base/files"
)

const (
	scratchPrefix = "fleetgen-revision-"
	scratchLock   = "in-use"
)

// Scratch is a temporary directory for a copy of a repository. If its run is killed, a later one removes it.
type Scratch struct {
	Dir  string // real
	lock *flock.Flock
}

// NewScratch also removes what killed runs have left. The caller must Close the result.
func NewScratch() (*Scratch, error) {
	removeAbandoned()
	dir, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return nil, err
	}
	// The file gets its name only once it is locked, so that no other run can find it free.
	s := &Scratch{Dir: files.RealPath(dir), lock: flock.New(filepath.Join(dir, "new"))}
	if s.lock.Lock() != nil {
		return s, nil //nolint:nilerr // on a disk without locks, it is merely never taken for abandoned
	}
	if err := os.Rename(s.lock.Path(), filepath.Join(dir, scratchLock)); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// removeAbandoned ignores failures: the directory may be another user's.
func removeAbandoned() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), scratchPrefix) {
			continue
		}
		dir := filepath.Join(os.TempDir(), entry.Name())
		if info, err := os.Lstat(filepath.Join(dir, scratchLock)); err != nil || !info.Mode().IsRegular() {
			continue
		}
		abandoned := Scratch{Dir: dir, lock: flock.New(filepath.Join(dir, scratchLock), flock.SetFlag(os.O_RDWR))}
		if free, _ := abandoned.lock.TryLock(); free {
			_ = abandoned.Close()
		}
	}
}

// Close deletes the directory. The lock's file goes last, so a later run can finish the work.
func (s *Scratch) Close() error {
	entries, err := os.ReadDir(s.Dir)
	for _, entry := range entries {
		if entry.Name() != scratchLock {
			err = errors.Join(err, os.RemoveAll(filepath.Join(s.Dir, entry.Name())))
		}
	}
	return errors.Join(err, os.RemoveAll(s.Dir), s.lock.Close())
}
