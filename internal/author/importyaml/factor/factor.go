// Package factor turns the objects of many instances into a tree of Pkl modules without repetition.
//
// Each object is given a collection and a key, and aligned with the same object in the app's other
// instances. What most of them agree on becomes a layer, and each module overrides its parent.
package factor

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
	"fleetgen/templates"
)

// Instance is what one leaf must render.
type Instance struct {
	Leaf    tree.ID
	Objects []manifest.Object // no two with the same ID
}

// Options are the caller's choices.
type Options struct {
	Module string // the modules' file name, such as "fleet.pkl"
	// Untyped forces objects into `resources`. It may be nil.
	Untyped func(tree.ID, manifest.ID) bool
}

// Result is a fleet without its root module.
type Result struct {
	Modules map[string][]byte // by slash-separated path within the fleet
	Untyped []Untyped
}

// Untyped is an object that went into `resources`.
type Untyped struct {
	Leaf   tree.ID
	ID     manifest.ID
	Reason string
}

// Modules returns the app, env and leaf modules that render instances, as `pkl format` lays them out.
func Modules(instances []Instance, options Options) (Result, error) {
	types, err := readCatalog(templates.FS())
	if err != nil {
		return Result{}, err
	}
	instances = slices.SortedFunc(slices.Values(instances), func(a, b Instance) int { return a.Leaf.Compare(b.Leaf) })
	result := Result{Modules: map[string][]byte{}}
	all := layers{}
	for _, app := range runs(instances, func(it Instance) string { return it.Leaf.App }) {
		var leaves []tree.ID
		objects := map[*collection][]object{}
		for _, instance := range app {
			if _, repeated := all[instance.Leaf.String()]; repeated {
				return Result{}, fmt.Errorf("%s is given twice", instance.Leaf)
			}
			leaves = append(leaves, instance.Leaf)
			all[instance.Leaf.String()] = nil // a leaf gets a module even if it overrides nothing
			for _, source := range instance.Objects {
				if err := checkWritable(source); err != nil {
					return Result{}, fmt.Errorf("%s: %w", instance.Leaf, err)
				}
				home, reason := types.collectionOf(source)
				if reason == "" && options.Untyped != nil && options.Untyped(instance.Leaf, source.ID) {
					home = types.resources
					reason = "its typed form does not render the same"
				}
				if reason != "" {
					result.Untyped = append(result.Untyped, Untyped{instance.Leaf, source.ID, reason})
				}
				objects[home] = append(objects[home], object{Object: source, leaf: instance.Leaf})
			}
		}
		if err := all.addApp(leaves, types.collections, objects); err != nil {
			return Result{}, err
		}
	}
	parameterizeApps(all)
	for _, dir := range slices.Sorted(maps.Keys(all)) {
		text, err := moduleText(all[dir])
		if err != nil {
			return Result{}, fmt.Errorf("%s: %w", dir, err)
		}
		result.Modules[path.Join(dir, options.Module)] = text
	}
	return result, nil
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
