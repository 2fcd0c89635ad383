package fleet

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/git/gaps"
	"fleetgen/internal/kube/argocd"
)

const leafDepth = 3

// Render evaluates the selected leaves, and returns the render only if it is complete.
func (f *Fleet) Render(ctx context.Context) (rendered *render.Render, err error) {
	err = f.Seeing(ctx, func(watched *Fleet) (err error) {
		rendered, err = watched.renderVisible(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	return rendered, nil
}

// Seeing runs an evaluation, and refuses its result if a selected leaf, or anything that it read, is hidden while
// git still has it. In a snapshot it copies what the evaluation missed, and runs that again.
func (f *Fleet) Seeing(ctx context.Context, evaluate func(*Fleet) error) error {
	missing, err := f.gaps(f.Tree.Dir)
	if err != nil {
		return err
	}
	if err := gaps.Refuse(f.hiddenLeaves(missing)); err != nil {
		return err
	}
	for {
		seen := &attempt{Observer: f.Observer, inputs: map[string]bool{}, onInput: f.Evaluator.OnInput}
		watched := f.Observed(seen)
		watched.Evaluator.OnInput = seen.input
		failure := evaluate(watched)
		inputs := slices.Collect(maps.Keys(seen.inputs))
		if f.snapshot != nil && ctx.Err() == nil {
			missed, err := f.snapshot.Provide(ctx, inputs)
			if err != nil {
				return err
			}
			if missed {
				continue
			}
		}
		hit := missing.Hit(inputs...)
		if failure == nil { // a pointer is no valid Pkl, so the modules need no look
			inputs = slices.DeleteFunc(inputs, isModule)
		}
		if err := gaps.Refuse(hit, gaps.Pointers(inputs...)); err != nil {
			return err
		}
		f.Observer.Warn(seen.warnings)
		return failure
	}
}

func isModule(path string) bool { return filepath.Ext(path) == ".pkl" }

// attempt records what an evaluation reads, and holds its warnings back until it is known to count.
type attempt struct {
	Observer
	onInput func(path string)

	mutex    sync.Mutex
	inputs   map[string]bool
	warnings problem.List
}

func (a *attempt) Warn(warnings problem.List) { a.warnings = append(a.warnings, warnings...) }

func (a *attempt) input(path string) {
	if a.onInput != nil {
		a.onInput(path)
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.inputs[path] = true
}

// gaps returns what is hidden around a real path, and wherever modules may read.
func (f *Fleet) gaps(path string) (*gaps.Set, error) {
	if f.snapshot != nil {
		return &f.snapshot.Gaps, nil
	}
	root, err := f.Root()
	if err != nil {
		return nil, err
	}
	return gaps.Find(root, path)
}

// hiddenLeaves returns the gaps that are, or may hold, a module of a selected leaf.
func (f *Fleet) hiddenLeaves(missing *gaps.Set) []gaps.Gap {
	out := files.RealPath(f.Out)
	return missing.Below(f.Tree.Dir, func(gap gaps.Gap, names []string) bool {
		switch {
		case files.Within(out, gap.Path), slices.ContainsFunc(names, func(name string) bool { return name[0] == '.' }):
			return false
		case gap.Directory:
			return len(names) <= leafDepth && mayHoldLeaf(f.Selection.Unsharded(), names)
		case !isModule(gap.Path):
			return false
		case len(names) == 1: // it may be a root module
			return true
		}
		// The shards are cut by the leaves that can be seen, so each needs to see all.
		isLeaf := len(names) == leafDepth+1 && files.Exists(filepath.Join(f.Tree.Dir, names[leafDepth]))
		return isLeaf && mayHoldLeaf(f.Selection.Unsharded(), names[:leafDepth])
	})
}

// refuseHiddenOut stops a comparison with an output directory of which the selection's part cannot be seen.
func (f *Fleet) refuseHiddenOut() error {
	out := files.RealPath(f.Out)
	missing, err := f.gaps(out)
	if err != nil {
		return err
	}
	return gaps.Refuse(missing.Below(out, func(gap gaps.Gap, names []string) bool {
		if names[0] == ".fleetgen" || names[0] == argocd.ApplicationsDir {
			return true
		}
		return (gap.Directory || len(names) > leafDepth) && mayHoldLeaf(f.Selection, names[:min(len(names), leafDepth)])
	}))
}

// mayHoldLeaf reports whether the directory of an app, an env or a cluster could hold a selected leaf.
func mayHoldLeaf(selection tree.Selection, names []string) bool {
	if len(names) == leafDepth {
		return selection.Matches(tree.ID{App: names[0], Env: names[1], Cluster: names[2]})
	}
	// The levels below are unknown, so whatever the selection asks of them may be there.
	wider := tree.Selection{Apps: selection.Apps}
	id := tree.ID{App: names[0]}
	if len(names) > 1 {
		wider.Envs, id.Env = selection.Envs, names[1]
	}
	for _, prefix := range selection.Prefixes {
		parts := strings.Split(prefix, "/")
		wider.Prefixes = append(wider.Prefixes, strings.Join(parts[:min(len(parts), len(names))], "/"))
	}
	return wider.Matches(id)
}

// explainAbsence replaces the error for paths that lead to no fleet, if that is because they are hidden.
func explainAbsence(paths []string, absence error) error {
	if len(paths) == 0 {
		paths = []string{"fleet"}
	}
	for _, path := range paths {
		path = files.RealPath(path)
		if missing, err := gaps.Find(path); err == nil && len(missing.Hit(path)) > 0 {
			return append(problem.From(absence), problem.From(gaps.Refuse(missing.Hit(path)))...)
		}
	}
	return absence
}
