package evaluator

import (
	"context"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"time"

	paths "fleetgen/internal/base/files"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/pkl/deps"
	"fleetgen/internal/pkl/install"
)

// What the layers of one more root, and one more copy of the template, count for towards maxModulesPerProcess.
const (
	modulesPerRoot     = 10
	modulesPerTemplate = 90
)

// Workers keeps Pkl running between calls of [Evaluate] that differ only in their Root, such as those on copies of
// many commits, or in the files that it holds. The zero value is ready for concurrent use. The caller must Close it.
type Workers struct {
	// Varying, if set, is the directory, from each Root, that holds the modules to render.
	// Those that they import from outside it are loaded once for all calls in which they are the same.
	Varying string
	// OneRoot says that all calls have the same Root, so that a process which cannot read it again is not kept.
	OneRoot bool

	finding sync.Mutex
	found   foundPkl

	mutex sync.Mutex
	idle  []*process
}

// Close ends the processes that are kept.
func (w *Workers) Close() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	parallel.Do(len(w.idle), func(i int) { w.idle[i].kill() })
	w.idle = nil
}

// varying returns the directory for a setup, or "" if it can share no modules. Pkl does not ask for a shared module
// again, so the sources must tell what the inputs are. inputs is the snapshot that reports those.
func (w *Workers) varying(setup setup, inputs *deps.Snapshot, modules []string) string {
	if w == nil || !setup.isReusable() || !filepath.IsLocal(w.Varying) || filepath.Clean(w.Varying) == "." {
		return ""
	}
	for _, module := range modules {
		if _, err := inputs.Of(module); err != nil {
			return ""
		}
	}
	return filepath.Clean(w.Varying)
}

// isReusable is false where Pkl would remember something that can change under the same address.
func (s setup) isReusable() bool { return s.Project == "" && len(s.Sources) == 0 && !s.AllowHTTPS }

type foundPkl struct {
	explicit string
	program  install.Program
	at       time.Time
}

// findPkl asks for the version once for calls in quick succession. Over a longer time, Pkl may be upgraded.
func (w *Workers) findPkl(ctx context.Context, search install.Options) (install.Program, error) {
	if w == nil {
		return install.Find(ctx, search)
	}
	w.finding.Lock()
	defer w.finding.Unlock()
	if w.found.explicit != search.Explicit || time.Since(w.found.at) > time.Second {
		program, err := install.Find(ctx, search)
		if err != nil {
			return program, err
		}
		w.found = foundPkl{explicit: search.Explicit, program: program, at: time.Now()}
	}
	return w.found.program, nil
}

// take returns a process that can go on to a setup, or nil.
func (w *Workers) take(next setup) *process {
	if w == nil {
		return nil
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	index := slices.IndexFunc(w.idle, func(p *process) bool { return p.suits(next) })
	if index < 0 {
		return nil
	}
	p := w.idle[index]
	w.idle = slices.Delete(w.idle, index, index+1)
	p.root, p.kept, p.moved = next.Root, true, true
	p.begun += modulesPerRoot
	return p
}

// keep reports whether it has taken a process over. At most limit of them wait; the oldest makes room.
func (w *Workers) keep(p *process, limit int) bool {
	if w == nil || p.spent || !p.setup.isReusable() || p.begun+modulesPerRoot >= maxModulesPerProcess {
		return false
	}
	if w.OneRoot && len(p.realRoots) > 0 {
		return false
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.idle = append(w.idle, p)
	if len(w.idle) > limit {
		w.idle[0].kill()
		w.idle = w.idle[1:]
	}
	return true
}

// suits refuses a root that Pkl has read by real paths: it would neither see what has changed, nor tell what it reads.
func (p *process) suits(next setup) bool {
	if slices.ContainsFunc(p.realRoots, func(root string) bool {
		return paths.Within(root, next.Root) || paths.Within(next.Root, root)
	}) {
		return false
	}
	next.Root, next.chartState = p.setup.Root, p.setup.chartState
	return reflect.DeepEqual(next, p.setup)
}
