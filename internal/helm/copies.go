package helm

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"fleetgen/internal/base/cache"
	paths "fleetgen/internal/base/files"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
)

// Copies is a fleet's directory of vendored charts. It reads each file once, and is safe for concurrent use.
type Copies struct {
	Dir string
	// AnyHelm accepts another Helm than the lock's.
	AnyHelm bool
	// OnInput, if set, is told of each file that a result rests on, whether or not it exists.
	OnInput func(path string)

	contents parallel.Memo[string, []byte]
	source   *Renderer // if set, the copies are being made: charts come from there
	fetched  sync.Map  // by Origin, each Copy
}

// LockPath is the lock's file.
func (c *Copies) LockPath() string { return filepath.Join(c.Dir, LockName) }

// Lock is empty if there is none.
func (c *Copies) Lock() (Lock, error) {
	text, err := c.content(LockName)
	if errors.Is(err, fs.ErrNotExist) {
		return Lock{}, nil
	}
	if err != nil {
		return Lock{}, problem.In(c.LockPath(), "cannot be read: %v", paths.Cause(err))
	}
	return parseLock(c.LockPath(), text)
}

func (c *Copies) content(name string) ([]byte, error) {
	return c.contents.Get(name, func() ([]byte, error) {
		path := filepath.Join(c.Dir, name)
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, err
		case !info.Mode().IsRegular(): // opening a pipe would hang
			return nil, errors.New("it is not a regular file")
		case info.Size() > maxChartBytes:
			return nil, errors.New("it is larger than 100 MiB")
		}
		return os.ReadFile(path)
	})
}

func (c *Copies) tell(name string) {
	if c.OnInput != nil {
		c.OnInput(filepath.Join(c.Dir, name))
	}
}

// archive returns a copy that is as the lock says.
func (c *Copies) archive(entry LockedChart) ([]byte, error) {
	path := filepath.Join(c.Dir, entry.File)
	data, err := c.content(entry.File)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, problem.In(path, "is missing").
			WithHint("Run `fleetgen vendor`, and commit the copy with the lock.")
	case err != nil:
		return nil, problem.In(path, "cannot be read: %v", paths.Cause(err))
	case hashOf(data) != entry.SHA256:
		return nil, problem.In(path, "was altered: its hash is not the lock's").
			WithHint("Restore it from git, or run `fleetgen vendor`. To change a chart's objects, amend them in Pkl.")
	}
	return data, nil
}

func (r *Renderer) readCopy(ctx context.Context, address chartAddress) (files, error) {
	c := r.copies
	if c.source != nil {
		return c.fetch(ctx, address)
	}
	c.tell(LockName)
	lock, err := c.Lock()
	if err != nil {
		return nil, err
	}
	entry, locked := lock.Find(address.origin())
	if !locked {
		return nil, problem.In("", "%s is not vendored", address).
			WithHint("Run `fleetgen vendor`, and commit %s.", problem.Folder(c.Dir))
	}
	c.tell(entry.File)
	data, err := c.archive(entry)
	if err != nil {
		return nil, err
	}
	if err := r.checkVersion(ctx, lock); err != nil {
		return nil, err
	}
	whole, err := unpack(data)
	if err != nil {
		return nil, problem.In(filepath.Join(c.Dir, entry.File), "is no chart: %v", err).
			WithHint("Run `fleetgen vendor`.")
	}
	return whole, nil
}

func (r *Renderer) checkVersion(ctx context.Context, lock Lock) error {
	version, err := r.Version(ctx)
	if err != nil {
		failure := problem.From(err)[0]
		return failure.WithHint("%s", strings.TrimSpace(failure.Hint+"\nThe charts are locked to Helm "+lock.Helm+"."))
	}
	if version != lock.Helm && !r.copies.AnyHelm {
		return problem.In(r.copies.LockPath(), "is for Helm %s, but the helm on PATH is %s", lock.Helm, version).
			WithHint("Another Helm may render other objects. Install %s, or run `fleetgen vendor` to move to %s.",
				lock.Helm, version)
	}
	return nil
}

// Version is Helm's release, without what tells its builds apart: "v4.2.0".
func (r *Renderer) Version(ctx context.Context) (string, error) {
	identity, err := r.identify(ctx)
	if end := strings.IndexAny(identity, "+ "); end >= 0 {
		identity = identity[:end]
	}
	return identity, err
}

// State stands for all that a render of the copies depends on, besides the source. It starts Helm only if
// the program is new to the cache. Only sound files count as inputs: any other matters once a chart needs it.
func (r *Renderer) State(ctx context.Context) string {
	c := r.copies
	lock, err := c.Lock()
	if err != nil || len(lock.Charts) == 0 {
		return "no copies"
	}
	c.tell(LockName)
	state := fmt.Sprintf("%s %t %s", lock.Text(), c.AnyHelm, r.rememberedIdentity(ctx))
	for _, entry := range lock.Charts {
		if _, err := c.archive(entry); err == nil {
			c.tell(entry.File)
			state += " " + entry.File
		}
	}
	return state
}

// rememberedIdentity is empty if there is no Helm that works. A version manager's shim can outdate it; that costs
// only the error, since what is cached was rendered by the lock's Helm.
func (p *program) rememberedIdentity(ctx context.Context) string {
	path, err := exec.LookPath("helm")
	if err != nil {
		return ""
	}
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	key := cache.KeyOf("helm identity", paths.RealPath(path), fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
	if identity, hit := p.cache.Get(key); hit {
		return string(identity)
	}
	identity, err := p.identify(ctx)
	if err == nil {
		p.cache.Put(key, []byte(identity))
	}
	return identity
}
