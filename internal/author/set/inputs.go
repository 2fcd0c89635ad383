package set

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"fleetgen/internal/base/files"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/deps"
	"fleetgen/internal/pkl/syntax"
)

// inputs tells which leaves a file can reach, without evaluating any.
type inputs struct {
	tree   *tree.Fleet
	root   string
	of     map[string]*deps.Inputs // by a leaf's module; nil if they cannot be known
	texts  map[string]string       // of all the files that were read
	linked map[string]bool         // the files that some leaf reads by way of a symlink
}

var errUnreadable = errors.New("no leaf may read it")

func findInputs(fleet *tree.Fleet, root string) *inputs {
	in := &inputs{
		tree: fleet, root: root,
		of: map[string]*deps.Inputs{}, texts: map[string]string{}, linked: map[string]bool{},
	}
	snapshot := deps.New(deps.Options{
		Root: root,
		Read: in.read,
		List: func(dir string) ([]fs.DirEntry, error) {
			if !files.Within(root, files.RealPath(dir)) {
				return nil, errUnreadable
			}
			return os.ReadDir(dir)
		},
		Recall:  func(deps.Digest) []deps.Request { return nil },
		OnInput: func(string) {},
	})
	for _, leaf := range fleet.Leaves {
		for _, module := range leaf.Modules {
			in.of[module], _ = snapshot.Of(module) // a leaf whose inputs are unknown is within every file's reach
		}
	}
	return in
}

func (in *inputs) read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	real := files.RealPath(path)
	if !files.Within(in.root, real) || !info.Mode().IsRegular() || info.Size() > manifest.MaxFileSize {
		return nil, errUnreadable
	}
	if real != path {
		in.linked[real] = true
		in.linked[path] = true
	}
	data, err := os.ReadFile(path)
	if err == nil {
		in.texts[path] = string(data)
	}
	return data, err
}

// isEditable reports whether a file is the user's own, and has one name. An absent one can be created.
func (in *inputs) isEditable(path string) bool {
	if _, known := in.texts[path]; !known {
		return !files.Exists(path) && !in.isNamed(path)
	}
	return !in.linked[path] && render.IsUsers(in.tree.Dir, path)
}

// reach lists the leaves that may load or read one of the files.
func (in *inputs) reach(paths []string) (ids []tree.ID) {
	var read []string
	for _, path := range paths {
		if _, exists := in.texts[path]; exists {
			read = append(read, path)
			continue
		}
		// A new layer reaches whatever loads a module below it.
		for other := range in.texts {
			if files.Within(filepath.Dir(path), other) {
				read = append(read, other)
			}
		}
	}
	hasData := slices.ContainsFunc(paths, func(path string) bool { return !sources.IsModule(path) })
	for _, leaf := range in.tree.Leaves {
		if slices.ContainsFunc(leaf.Modules, func(module string) bool {
			found := in.of[module]
			return found == nil || hasData && !found.Settled() || slices.ContainsFunc(read, found.Includes)
		}) {
			ids = append(ids, leaf.ID)
		}
	}
	return ids
}

// dataOf lists the YAML files that a leaf's module reads.
func (in *inputs) dataOf(module string) (paths []string) {
	if in.of[module] == nil {
		return nil
	}
	for path, asModule := range in.of[module].Files() {
		if !asModule && manifest.IsManifestFile(path) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// isNamed reports whether a module asks for a layer by its path or by a glob. A trial cannot show what
// creating or deleting such a layer does.
func (in *inputs) isNamed(layer string) bool {
	for path, text := range in.texts {
		if !sources.IsModule(path) || !render.IsUsers(in.tree.Dir, path) {
			continue
		}
		for _, reference := range syntax.References(text, syntax.Tokens(text)) {
			target := deps.ParseTarget(reference.Target)
			if reference.Computed || target.Form != deps.Local {
				continue
			}
			for candidate := range target.Candidates(path) {
				if candidate == layer || reference.Glob && matchesGlob(candidate, layer) {
					return true
				}
			}
		}
	}
	return false
}

// matchesGlob errs on the side of a match: Pkl's ** also crosses folders in the middle of a name.
func matchesGlob(pattern, path string) bool {
	dir, _ := doublestar.SplitPattern(pattern)
	extension := filepath.Ext(pattern)
	return files.Within(dir, path) && !manifest.IsManifestFile(extension)
}
