// Package helm renders the charts of Argo CD Applications with the real Helm.
package helm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/git/repos"
)

// Options steers a [Renderer].
type Options struct {
	Repos *repos.Set
	Jobs  int          // most Helm processes at once; 0 means one for each core
	Cache *cache.Store // keeps renders between runs; may be nil

	Timeout time.Duration // for one render, and for a download if it is over five minutes; 0 means five minutes
	Memory  int64         // bytes, for one Helm process; 0 means no limit

	ShowSecrets bool // leaves the values in what Helm says
}

// Renderer does each distinct download and render once. It is safe for concurrent use.
type Renderer struct {
	*program
	repos  *repos.Set
	copies *Copies // if set, the only place that charts are read from
	charts parallel.Memo[chartAddress, *chart]
}

// program is Helm, and what it has done so far.
type program struct {
	slots    chan struct{}
	cache    *cache.Store
	timeout  time.Duration
	memory   int64
	version  parallel.Memo[struct{}, string]
	pulls    parallel.Memo[chartAddress, files]
	packages parallel.Memo[string, files] // by the digest of their source
	outputs  parallel.Memo[cache.Key, *output]

	showSecrets bool
}

// New returns a renderer. Helm is looked for when the first chart needs it.
func New(options Options) *Renderer {
	if options.Jobs == 0 {
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	shared := &program{
		slots:   make(chan struct{}, options.Jobs),
		cache:   options.Cache,
		timeout: cmp.Or(options.Timeout, minDownloadTime),
		memory:  options.Memory,

		showSecrets: options.ShowSecrets,
	}
	return &Renderer{program: shared, repos: options.Repos}
}

// Pinned returns a renderer that shares r's work, and reads the repositories with a pin.
func (r *Renderer) Pinned(pin repos.Pin) *Renderer {
	return &Renderer{program: r.program, repos: r.repos.Pinned(pin)}
}

// Reading returns a renderer that shares r's work, and reads nothing but the copies.
func (r *Renderer) Reading(copies *Copies) *Renderer {
	return &Renderer{program: r.program, copies: copies}
}

// identify returns Helm's version, and fails if there is no Helm.
func (p *program) identify(ctx context.Context) (string, error) {
	return p.version.Get(struct{}{}, func() (string, error) {
		version, err := p.run(ctx, "", nil, "version", "--template", "{{.Version}} {{.GitCommit}}")
		if errors.Is(err, exec.ErrNotFound) {
			return "", problem.In("", "rendering charts needs helm, which is not on PATH").
				WithHint("Install it with `brew install helm` or `conda install -c conda-forge kubernetes-helm`,\n" +
					"or see https://helm.sh/docs/intro/install/.")
		} else if err != nil {
			return "", fmt.Errorf("`helm version` failed: %w", err)
		}
		return string(version), nil
	})
}

// inScratch waits for a free slot, and gives work a private directory.
func (p *program) inScratch(ctx context.Context, work func(dir string) error) error {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	dir, err := os.MkdirTemp("", "fleetgen-helm-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return work(dir)
}
