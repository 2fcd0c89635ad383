// Package factor turns the objects of many instances into a tree of Pkl modules without repetition.
//
// Each object is given a collection and a key, and aligned with the same object in the app's other
// instances. What most of them agree on becomes a layer, and each module overrides its parent.
package factor

import (
	"maps"
	"slices"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// Instance is what one leaf must render.
type Instance struct {
	Leaf    tree.ID
	Objects []manifest.Object // no two with the same ID
}

// Options are the caller's choices. The functions may be nil.
type Options struct {
	Module      string       // the modules' file name, such as "fleet.pkl"
	Collections []Collection // those that the fleet adds to the template's
	// Features tells which of the template's properties an app may use.
	Features func(app string) Features
	// Origin tells where an object was read.
	Origin func(tree.ID, manifest.ID) Origin
	// Untyped forces objects into `resources`.
	Untyped func(tree.ID, manifest.ID) bool
}

// Features are the properties that a fleet may lack: its templates are older, or it has taken the name.
type Features struct{ Upstream, Finish, ImageTags bool }

// Result is a fleet without its root module.
type Result struct {
	Modules   map[string][]byte // by slash-separated path within the fleet
	YAML      map[string][]byte // the files that modules read as `upstream`, likewise
	Untyped   []Untyped
	Reordered []Reordered
}

// Untyped is an object that went into `resources`.
type Untyped struct {
	Leaf   tree.ID
	ID     manifest.ID
	Reason string
}

// Reordered is a list that modules repeat, because its common items do not come first in every leaf.
type Reordered struct {
	App    string
	Object manifest.ID // in the first leaf that has it
	Field  string
}

// Modules returns the app, env and leaf modules that render instances, as `pkl format` lays them out.
func Modules(instances []Instance, options Options) (Result, error) {
	b, err := newBuilder(options)
	if err != nil {
		return Result{}, err
	}
	instances = slices.SortedFunc(slices.Values(instances), func(a, b Instance) int { return a.Leaf.Compare(b.Leaf) })
	for _, instances := range runs(instances, func(it Instance) string { return it.Leaf.App }) {
		a, err := b.newApp(instances)
		if err != nil {
			return Result{}, err
		}
		b.addKept(a, a.takeKept())
		b.layers.addSettings(a)
		if err := b.addObjects(a); err != nil {
			return Result{}, err
		}
	}
	return b.finish()
}

// Extent is how much a leaf says by itself.
type Extent int

// The extents, from the least.
const (
	Nothing    Extent = iota // it inherits all
	Unshared                 // its versions and its encrypted files, which no other env has to offer
	Everything               // it needs nothing from its layers
)

// Leaf returns one module, for a leaf whose layers exist already.
func Leaf(instance Instance, extent Extent, options Options) (Result, error) {
	b, err := newBuilder(options)
	if err != nil {
		return Result{}, err
	}
	a, err := b.newApp([]Instance{instance})
	if err != nil {
		return Result{}, err
	}
	if extent == Nothing {
		return b.finish()
	}
	a.leafOnly = true
	kept := a.takeKept()
	if extent == Unshared {
		kept = slices.DeleteFunc(kept, func(it keptObject) bool { return !IsEncrypted(it.Object) })
		maps.DeleteFunc(a.settings, func(name setting, _ map[tree.ID]string) bool { return name.block != imageTagsBlock })
		a.objects = nil
	}
	b.addKept(a, kept)
	b.layers.addSettings(a)
	if err := b.addObjects(a); err != nil {
		return Result{}, err
	}
	// What a lone leaf has, all its app's leaves share, so it went into the app's layer.
	leaf := instance.Leaf.String()
	b.layers = layers{leaf: slices.Concat(b.layers[leaf], b.layers[instance.Leaf.App])}
	return b.finish()
}

// runs splits items wherever their key changes.
func runs[T any](items []T, key func(T) string) (split [][]T) {
	start := 0
	for i := range items {
		if i+1 == len(items) || key(items[i+1]) != key(items[i]) {
			split = append(split, items[start:i+1])
			start = i + 1
		}
	}
	return split
}
