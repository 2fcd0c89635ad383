package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/problem"
)

const installHint = "install Pkl " + Version +
	" (https://pkl-lang.org) on PATH, or name it with --pkl or " + execVariable

func (f finder) pinned(ctx context.Context) (Program, error) {
	sources, mayDownload, err := chosen(f.sources)
	if err != nil {
		return Program{}, err
	}
	cacheDir, err := cache.Dir()
	if err != nil {
		return Program{}, err
	}
	platform := runtime.GOOS + "-" + runtime.GOARCH
	dir := filepath.Join(cacheDir, "pkl", Version+"-"+platform)
	if program, ok := f.cached(ctx, dir, sources); ok {
		return program, nil
	}
	switch {
	case ctx.Err() != nil:
		return Program{}, context.Cause(ctx)
	case f.onlyMusl():
		return Program{}, problem.In("", "found no Pkl, and the one that fleetgen downloads needs glibc, not musl").
			WithHint("use an image with glibc; or on amd64, put pkl-alpine-linux-amd64 of Pkl %s on PATH as pkl", Version)
	case !mayDownload:
		return Program{}, problem.In("", "found no Pkl, and %s=none forbids downloading it", sourceVariable).
			WithHint(installHint)
	case len(sources) == 0:
		return Program{}, problem.In("", "found no Pkl, and no allowed source has one for %s", platform).
			WithHint("%s; or see whether %s is set", installHint, sourceVariable)
	}

	lock, err := f.lock(ctx, dir)
	if err != nil {
		return Program{}, fmt.Errorf("preparing to download Pkl: %w", err)
	}
	defer func() { _ = lock.Unlock() }()
	// The run that held the lock has probably done the work.
	if program, ok := f.cached(ctx, dir, sources); ok {
		return program, nil
	}
	return f.install(ctx, dir, sources)
}

// cached trusts the checksum taken at download, since hashing 100 MB would double a short run.
// A copy that no longer starts is a miss.
func (f finder) cached(ctx context.Context, dir string, sources []source) (Program, bool) {
	for _, from := range sources {
		if program, err := f.verified(ctx, []string{from.pathIn(dir)}); err == nil {
			return program, true
		}
	}
	return Program{}, false
}

func (s source) pathIn(dir string) string {
	return filepath.Join(dir, s.name, "pkl")
}

func (f finder) lock(ctx context.Context, dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		f.notify("waiting for another run to finish downloading Pkl")
		_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	}
	return lock, err
}

func (f finder) install(ctx context.Context, dir string, sources []source) (Program, error) {
	var failures []string
	for i, from := range sources {
		f.notify(fmt.Sprintf("downloading Pkl %s from %s", Version, from.title))
		path := from.pathIn(dir)
		err := f.downloadWithRetries(ctx, from, dir, i == len(sources)-1)
		if err == nil {
			program, err := f.verified(ctx, []string{path})
			if err != nil {
				return Program{}, problem.In(path, "the downloaded Pkl does not run here: %v", err).WithHint(installHint)
			}
			return program, nil
		}
		if ctx.Err() != nil {
			return Program{}, context.Cause(ctx)
		}
		if wrong, ok := errors.AsType[checksumError](err); ok {
			return Program{}, problem.In("", "the Pkl from %s has the wrong checksum, and was discarded", from.title).
				WithHint("%v\n%s", wrong, installHint)
		}
		failures = append(failures, fmt.Sprintf("%s: %v", from.name, err))
	}
	return Program{}, problem.In("", "found no Pkl, and could not download it").
		WithHint("%s\n%s", strings.Join(failures, "\n"), installHint)
}
