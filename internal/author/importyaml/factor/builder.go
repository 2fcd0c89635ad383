package factor

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"fleetgen/internal/fleet/tree"
	"fleetgen/templates"
)

// builder gathers the modules of all apps.
type builder struct {
	options Options
	types   *catalog
	layers  layers
	result  Result
}

// app is one app's objects, on their way into modules.
type app struct {
	leaves   []tree.ID // sorted
	objects  []object  // by leaf
	features Features
	settings map[setting]map[tree.ID]string
	leafOnly bool // its one leaf may put nothing into a layer
}

func newBuilder(options Options) (*builder, error) {
	types, err := readCatalog(templates.FS(), options.Collections)
	result := Result{Modules: map[string][]byte{}, YAML: map[string][]byte{}}
	return &builder{options: options, types: types, layers: layers{}, result: result}, err
}

// newApp also moves what the objects repeat into the app's settings.
func (b *builder) newApp(instances []Instance) (*app, error) {
	a := &app{settings: map[setting]map[tree.ID]string{}}
	if b.options.Features != nil {
		a.features = b.options.Features(instances[0].Leaf.App)
	}
	for _, instance := range instances {
		if _, repeated := b.layers[instance.Leaf.String()]; repeated {
			return nil, fmt.Errorf("%s is given twice", instance.Leaf)
		}
		a.leaves = append(a.leaves, instance.Leaf)
		b.layers[instance.Leaf.String()] = nil // a leaf gets a module even if it overrides nothing
		for _, source := range instance.Objects {
			it := object{Object: source, source: source.Fields, leaf: instance.Leaf}
			it.Fields = copyOfFields(source.Fields)
			it.forced = b.options.Untyped != nil && b.options.Untyped(it.leaf, it.ID)
			if b.options.Origin != nil {
				it.origin = b.options.Origin(it.leaf, it.ID)
			}
			a.objects = append(a.objects, it)
		}
	}
	if a.features.Finish {
		a.takeFinish()
	}
	if a.features.ImageTags {
		a.takeImageTags()
	}
	return a, nil
}

// addObjects writes the app's objects into collections.
func (b *builder) addObjects(a *app) error {
	byHome := map[*collection][]object{}
	for _, it := range a.objects {
		if err := checkWritable(it.Object); err != nil {
			return fmt.Errorf("%s: %w", it.leaf, err)
		}
		home, reason := b.types.collectionOf(it.Object)
		if reason == "" && it.forced {
			home = b.types.resources
			reason = "its typed form does not render the same"
		}
		if reason != "" {
			b.result.Untyped = append(b.result.Untyped, Untyped{it.leaf, it.ID, reason})
		}
		it.isOwnNamespace = home.name == "namespaces" && it.ID.Name == a.settings[namespaceSetting][it.leaf]
		byHome[home] = append(byHome[home], it)
	}
	reordered, err := b.layers.addApp(a.leaves, b.types.collections, byHome)
	b.result.Reordered = append(b.result.Reordered, reordered...)
	return err
}

func (b *builder) finish() (Result, error) {
	for _, dir := range slices.Sorted(maps.Keys(b.layers)) {
		text, err := moduleText(b.layers[dir])
		if err != nil {
			return Result{}, fmt.Errorf("%s: %w", dir, err)
		}
		b.result.Modules[path.Join(dir, b.options.Module)] = text
	}
	return b.result, nil
}

func envsOf(leaves []tree.ID) [][]tree.ID {
	return runs(leaves, func(leaf tree.ID) string { return leaf.Env })
}

func envDir(leaf tree.ID) string { return leaf.App + "/" + leaf.Env }
