// Package helm renders the charts of Argo CD Applications with the real Helm.
package helm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/git/repos"
)

const runTimeout = 5 * time.Minute

// Options steers a [Renderer].
type Options struct {
	Repos *repos.Set
	Jobs  int          // most Helm processes at once; 0 means one for each core
	Cache *cache.Store // keeps renders between runs; may be nil
}

// Renderer does each distinct download and render once. It is safe for concurrent use.
type Renderer struct {
	*program
	repos  *repos.Set
	charts parallel.Memo[chartAddress, *chart]
	target Capabilities
}

// program is Helm, and what it has done so far.
type program struct {
	slots   chan struct{}
	cache   *cache.Store
	version parallel.Memo[struct{}, string]
	pulls   parallel.Memo[chartAddress, files]
	outputs parallel.Memo[cache.Key, *output]
}

// New returns a renderer. Helm is looked for when the first chart needs it.
func New(options Options) *Renderer {
	if options.Jobs == 0 {
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	return &Renderer{program: &program{slots: make(chan struct{}, options.Jobs), cache: options.Cache}, repos: options.Repos}
}

// Pinned returns a renderer that shares r's work, and reads the repositories with a pin.
func (r *Renderer) Pinned(pin repos.Pin) *Renderer {
	return &Renderer{program: r.program, repos: r.repos.Pinned(pin), target: r.target}
}

func (p *program) identify(ctx context.Context) (string, error) {
	return p.version.Get(struct{}{}, func() (string, error) {
		version, err := run(ctx, "", nil, "version", "--template", "{{.Version}} {{.GitCommit}}")
		if errors.Is(err, exec.ErrNotFound) {
			return "", problem.In("", "rendering charts needs helm, which is not on PATH").
				WithHint("Install it with `brew install helm` or `conda install -c conda-forge kubernetes-helm`,\nor see https://helm.sh/docs/intro/install/.")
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

// refusal is what Helm said when it ran to its end and failed.
type refusal struct{ text string }

func (r *refusal) Error() string { return r.text }

func run(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, runTimeout)
	defer cancel()
	var stderr bytes.Buffer
	command := exec.CommandContext(limited, "helm", args...)
	command.Dir, command.Stderr, command.WaitDelay = dir, &stderr, time.Second
	// With HELM_DEBUG, errors would quote rendered Secrets.
	command.Env = append(append(os.Environ(), "HELM_DEBUG=false", "HELM_NAMESPACE=default", "KUBECONFIG="+os.DevNull), env...)
	stdout, err := command.Output()
	_, said, explained := strings.Cut("\n"+stderr.String(), "\nError: ")
	switch exit, exited := errors.AsType[*exec.ExitError](err); {
	case err == nil:
		return stdout, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, fmt.Errorf("`helm %s` did not finish within %s", args[0], runTimeout)
	case exited && exit.ExitCode() == 1 && explained:
		said, _, _ = strings.Cut(said, "\nUse --debug flag")
		if dir != "" {
			said = strings.ReplaceAll(said, dir+string(filepath.Separator), "")
		}
		return nil, &refusal{repos.Redact(strings.TrimSpace(said))}
	}
	return nil, fmt.Errorf("cannot run helm: %w", errors.Join(err, stderrOf(&stderr)))
}

func stderrOf(stderr *bytes.Buffer) error {
	if line, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n"); line != "" {
		return errors.New(line)
	}
	return nil
}
