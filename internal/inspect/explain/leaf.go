// Package explain finds the file and line from which each field of a rendered object has its value.
//
// It evaluates the leaf as it stands at each layer, from copies of the modules in which every member
// reports when it is evaluated. The copies exist only in memory.
package explain

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/objectref"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// Leaf is a rendered leaf, ready to be explained.
type Leaf struct {
	fleet    *tree.Fleet
	options  render.Options
	rendered render.Leaf
	inputs   []string
}

// Open renders a leaf. The warnings are valid even with an error.
func Open(ctx context.Context, fleet *tree.Fleet, id tree.ID, options render.Options) (*Leaf, problem.List, error) {
	l := &Leaf{fleet: fleet, options: options}
	var mutex sync.Mutex
	options.Evaluator.OnInput = func(path string) {
		mutex.Lock()
		defer mutex.Unlock()
		l.inputs = append(l.inputs, path)
	}
	rendered, err := render.Fleet(ctx, fleet, tree.Selection{Prefixes: []string{id.String()}}, options)
	if err != nil {
		return nil, rendered.Warnings, err
	}
	l.rendered = rendered.Leaves[0]
	return l, rendered.Warnings, nil
}

// usersModules are the layers of a module, and the libraries that the leaf loads.
func (l *Leaf) usersModules(module string) []string {
	files := l.chain(module)
	for _, file := range l.inputs {
		if filepath.Ext(file) == ".pkl" && render.IsUsers(l.fleet.Dir, file) {
			if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
				files = append(files, file)
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Files returns what the leaf renders.
func (l *Leaf) Files() []render.File { return l.rendered.Files }

// Find returns the object that a reference names. One that is not rendered has a file without a path.
func (l *Leaf) Find(ctx context.Context, ref objectref.Ref) (objectref.Match, error) {
	if _, err := ref.Find([]render.Leaf{l.rendered}); err == nil {
		return ref.One(l.rendered)
	}
	all := l.rendered
	all.Files = slices.Clone(all.Files)
	leaf, _ := l.fleet.Leaf(all.ID)
	for _, module := range leaf.Modules {
		// Without a catalogue, the error names only what is rendered.
		ids, _ := l.catalogue(ctx, module)
		for _, id := range slices.Backward(ids) {
			if id.Kind != "" && !slices.ContainsFunc(all.Files, func(file render.File) bool {
				return slices.ContainsFunc(file.Objects, func(other manifest.ID) bool {
					return other == id || ref.Namespace == "" && other.Kind == id.Kind && other.Name == id.Name
				})
			}) {
				all.Files = append(all.Files, render.File{Module: module, Objects: []manifest.ID{id}})
			}
		}
	}
	if ctx.Err() != nil {
		return objectref.Match{}, ctx.Err()
	}
	return ref.One(all)
}

// ID names the leaf.
func (l *Leaf) ID() tree.ID { return l.rendered.ID }
