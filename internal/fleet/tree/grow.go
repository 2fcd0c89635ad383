package tree

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"fleetgen/internal/base/problem"
)

// Children returns the fleet's apps, an app's envs or an env's clusters, sorted.
// Empty directories that wait for a leaf count; folders of data and libraries do not.
func (f *Fleet) Children(parts ...string) []string {
	dir := f.top.find(parts...)
	if dir == nil {
		return nil
	}
	var names []string
	for _, child := range dir.children {
		isLayered := slices.ContainsFunc(f.modulesOf(child), func(module string) bool {
			return f.toRoot(module).ending == atGoal
		})
		if isLayered || child.contains(f.isLeaf) || child.contains(f.isPlaceholder) ||
			child.depth() < leafDepth && len(f.Children(child.parts...)) > 0 {
			names = append(names, child.name())
		}
	}
	return names
}

// RootsFor returns the root modules that a new leaf should have: those that its layers and the
// other leaves of its env use, else those of its app. It is empty if nothing tells several apart.
func (f *Fleet) RootsFor(id ID) []string {
	app, env := f.top.find(id.App), f.top.find(id.App, id.Env)
	if len(f.Roots) == 1 {
		return f.Roots
	}
	if app == nil {
		return nil
	}
	if env == nil || !f.holdsModules(env) {
		env = app
	}
	return slices.DeleteFunc(slices.Clone(f.Roots), func(root string) bool {
		return !app.has(root) && !env.contains(func(dir *folder) bool { return dir.depth() <= leafDepth && dir.has(root) })
	})
}

// CheckNew reports why a leaf cannot be created at id, if anything is in the way.
func (f *Fleet) CheckNew(id ID) error {
	path := f.Dir
	for level, name := range id.parts() {
		path = filepath.Join(path, name)
		fault := NameFault(level, name)
		if parent := f.top.find(id.parts()[:level]...); parent != nil {
			if twin, found := parent.caseTwin(name); found {
				fault = fmt.Sprintf("differs only in case from the existing %q", twin)
			}
		}
		if slices.Contains(f.unwalked, path) {
			fault = "is that of the output directory"
		}
		if fault != "" {
			return problem.In("", "cannot create %q: the %s name %q %s", id, LevelName(level), name, fault).
				WithHint("Choose another name.")
		}
		if info, err := os.Lstat(path); err == nil && !info.IsDir() {
			return problem.In(path, "is a file or a symlink, so it cannot hold the leaf %s", id).
				WithHint("Move it away, or choose another name.")
		}
	}
	return nil
}
