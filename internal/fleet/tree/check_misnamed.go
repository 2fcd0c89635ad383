package tree

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/pkl/syntax"
)

// misnamedModules finds the files that are written as a layer or leaf, but that Pkl would pass over.
func (f *Fleet) misnamedModules(dir *folder) problem.List {
	if dir.linked || dir.depth() == 0 || dir.depth() > leafDepth {
		return nil
	}
	var problems problem.List
	for _, name := range dir.files {
		if slices.Contains(f.Roots, name) {
			continue
		}
		root, resembles := f.resembledRoot(name)
		file := filepath.Join(dir.path, name)
		var misnamed bool
		switch {
		case strings.EqualFold(filepath.Ext(name), ".pkl"):
			misnamed = f.isOrphan(file) || resembles && !dir.has(root) && f.standsInFor(dir, file, root)
		case dir.has(root):
			// Beside the real module, fleet.pkl.orig and fleet.pkl~ are only leftovers.
		case resembles:
			misnamed = f.amendsNamesake(file) || f.standsInFor(dir, file, root)
		case !strings.Contains(name, ".pkl"): // sizes.pkl.orig is left over from another module
			misnamed = f.amendsNamesake(file)
		}
		if misnamed {
			problems = append(problems, f.misnamed(dir, file, root, resembles))
		}
	}
	return problems
}

// resembledRoot returns the root module whose name is nearest, and whether name looks meant for it.
func (f *Fleet) resembledRoot(name string) (string, bool) {
	stem := func(name string) string {
		before, _, _ := strings.Cut(name, ".")
		return before
	}
	root := problem.Nearest(name, f.Roots, 1)[0]
	_, resembles := problem.Typo(stem(name), []string{stem(root)})
	return root, resembles
}

// amendsNamesake reports whether file says `amends "..."`, and no leaf inherits from it.
// It does not look for the namesake: for a file named fleet, that would be the fleet's directory.
func (f *Fleet) amendsNamesake(file string) bool {
	header, _ := f.headers.read(file)
	return header.Parent == namesake && !f.isInherited(file)
}

// isOrphan reports whether file amends a namesake that is not there.
func (f *Fleet) isOrphan(file string) bool {
	found := f.headers.link(file)
	if found.header.Parent != namesake {
		return false
	}
	// A file system that ignores case finds fleet.pkl for Fleet.pkl; the scan knows better.
	if parts, inside := partsBelow(f.Dir, filepath.Dir(found.parent)); inside {
		dir := f.top.find(parts...)
		return dir != nil && !dir.has(filepath.Base(file))
	}
	return found.parent == ""
}

// standsInFor reports whether file, whose name resembles root's, was meant as a layer or leaf
// although it does not say `amends "..."`.
func (f *Fleet) standsInFor(dir *folder, file, root string) bool {
	header, err := f.headers.read(file)
	name := strings.ToLower(filepath.Base(file))
	switch {
	case errors.Is(err, syntax.ErrUTF16), err == nil && header.Blank():
		// There is only the name to go by.
		return strings.HasPrefix(name, strings.ToLower(root))
	case dir.depth() == leafDepth && strings.EqualFold(name, root):
		return true
	}
	return f.headers.follow(file, filepath.Join(f.Dir, root)).ending == atGoal && !f.isInherited(file)
}

func (f *Fleet) isInherited(file string) bool {
	return slices.ContainsFunc(f.Leaves, func(leaf Leaf) bool {
		return slices.ContainsFunc(leaf.Modules, func(module string) bool {
			return slices.Contains(f.toRoot(module).modules, file)
		})
	})
}

func (f *Fleet) misnamed(dir *folder, file, root string, resembles bool) problem.Problem {
	found := f.atClause(file, "would be skipped: a leaf or layer must be named %s", root).
		WithHint("Rename it to %s.", root)
	if dir.has(root) {
		found = found.WithHint("Move its contents into the %s beside it.", root)
	}
	if !resembles && filepath.Ext(file) == ".pkl" {
		found.Hint += " If it belongs to another root module, " +
			problem.Path(filepath.Join(f.Dir, filepath.Base(file))) + " is missing."
	}
	for below := range dir.all() {
		if f.isLeaf(below) {
			found.Leaves = append(found.Leaves, below.id().String())
		}
	}
	return found
}
