// Package install finds the Pkl program, and downloads a pinned, checksummed one if there is none.
package install

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/problem"
)

// Version is the Pkl release that is downloaded, that fleetgen is tested with, and the oldest that it accepts.
const Version = "0.30.2"

const (
	execVariable   = "PKL_EXEC"
	sourceVariable = "FLEETGEN_PKL_SOURCE"
	pinnedName     = "pinned" // in place of a program: Pinned, whatever is on PATH
)

// Options steer the search.
type Options struct {
	Explicit string       // the value of --pkl: a path, a name on PATH, or a command with arguments
	Notify   func(string) // receives one-line notices; may be nil
	// Versions, if set, remembers what each program answered, so that it need not be started. Refresh asks it anyway.
	Versions *cache.Store
	Refresh  bool
}

// Find returns the first of: Options.Explicit, $PKL_EXEC, a recent enough pkl on PATH, and Pinned.
// A Pkl that the user named is never passed over: if it does not work, that is the error.
func Find(ctx context.Context, options Options) (Program, error) {
	f := newFinder(options.Notify)
	f.versions, f.refresh = options.Versions, options.Refresh
	return f.find(ctx, options.Explicit)
}

// Pinned returns Pkl Version from the cache, after downloading it if need be.
// $FLEETGEN_PKL_SOURCE picks one source or forbids downloads.
func Pinned(ctx context.Context, notify func(string)) (Program, error) {
	return newFinder(notify).pinned(ctx)
}

type finder struct {
	sources      []source
	probeTimeout time.Duration
	maxBytes     int64
	retryDelay   time.Duration // before the second try; it doubles
	onlyMusl     func() bool
	notify       func(string)
	versions     *cache.Store
	refresh      bool
}

func newFinder(notify func(string)) finder {
	if notify == nil {
		notify = func(string) {}
	}
	return finder{
		sources:      sourcesFor(runtime.GOOS + "/" + runtime.GOARCH),
		probeTimeout: probeTimeout,
		maxBytes:     256 << 20, // Pkl is about 100 MB
		retryDelay:   time.Second,
		onlyMusl:     func() bool { return hasOnlyMusl(os.DirFS("/")) },
		notify:       notify,
	}
}

func (f finder) find(ctx context.Context, explicit string) (Program, error) {
	if explicit != "" {
		return f.named(ctx, "--pkl", explicit)
	}
	if command := os.Getenv(execVariable); strings.TrimSpace(command) != "" {
		return f.named(ctx, execVariable, command)
	}
	if path, err := exec.LookPath("pkl"); err == nil {
		program, err := f.verified(ctx, []string{path})
		if err == nil && compareToPinned(program.Version) > 0 {
			f.notify(fmt.Sprintf("using Pkl %s from PATH, which may render differently; %s=%s gives the tested %s",
				program.Version, execVariable, pinnedName, Version))
		}
		if err == nil || ctx.Err() != nil {
			return program, err
		}
		f.notify(fmt.Sprintf("passing over %s: %v", path, err))
	}
	return f.pinned(ctx)
}

func (f finder) named(ctx context.Context, setting, value string) (Program, error) {
	if value == pinnedName {
		return f.pinned(ctx)
	}
	var program Program
	command, err := resolve(value)
	if err == nil {
		program, err = f.verified(ctx, command)
	}
	if err == nil || ctx.Err() != nil {
		return program, err
	}
	return Program{}, problem.In("", "cannot use %q, which %s names, as Pkl: %v", value, setting, err).
		WithHint("name Pkl %s or later, or leave %s out and fleetgen finds or downloads one", Version, setting)
}

// resolve reads value as one program if it can, since a path may hold spaces, and else as
// a program with arguments, such as "java -jar /opt/pkl.jar".
func resolve(value string) ([]string, error) {
	var arguments []string
	path, err := exec.LookPath(value)
	if words := strings.Fields(value); err != nil && len(words) > 1 {
		if first, firstErr := exec.LookPath(words[0]); firstErr == nil {
			path, arguments, err = first, words[1:], nil
		}
	}
	if err != nil {
		return nil, rootCause(err)
	}
	path, err = filepath.Abs(path)
	return append([]string{path}, arguments...), err
}
