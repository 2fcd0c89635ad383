package sourcerules

import (
	"maps"
	"path/filepath"
	"slices"

	"fleetgen/internal/base/files"
)

// addNewLayers adds the drafts that are not on disk, each used by the leaves below it.
func (s *moduleSet) addNewLayers() {
	for _, path := range slices.Sorted(maps.Keys(s.input.Sources.Drafts())) {
		if files.Exists(path) {
			continue
		}
		layer := &module{path: path, text: s.input.Sources.Module(path).Text}
		for _, leaf := range s.input.Fleet.Tree.Leaves {
			if own := filepath.Join(leaf.Dir, filepath.Base(path)); isBelow(own, path) && slices.Contains(leaf.Modules, own) {
				layer.users = append(layer.users, user{leaf.ID, own})
			}
		}
		s.byPath[path] = layer
		s.modules = append(s.modules, layer)
		s.newLayers = append(s.newLayers, path)
	}
}

// isBelow reports whether a module is a namesake of a layer, in a directory below the layer's.
func isBelow(module, layer string) bool {
	return module != layer && filepath.Base(module) == filepath.Base(layer) && files.Within(filepath.Dir(layer), module)
}

// chain lists the modules that a module inherits from, root first, with the new layers among them.
func (s *moduleSet) chain(path string) []string {
	fleet := s.input.Fleet.Tree
	if slices.Contains(s.newLayers, path) {
		for dir := filepath.Dir(filepath.Dir(path)); files.Within(fleet.Dir, dir); dir = filepath.Dir(dir) {
			if parent := filepath.Join(dir, filepath.Base(path)); s.byPath[parent] != nil {
				return append(s.chain(parent), parent)
			}
		}
		return nil
	}
	chain := fleet.Chain(path)
	for _, layer := range s.newLayers {
		if !isBelow(path, layer) {
			continue
		}
		at := slices.IndexFunc(chain, func(ancestor string) bool { return isBelow(ancestor, layer) })
		if at < 0 {
			at = len(chain)
		}
		chain = slices.Insert(chain, at, layer)
	}
	return chain
}
