package tree

import (
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

// SetJournal names the file that lies in the fleet's directory while `set` writes several sources.
const SetJournal = ".fleetgen-set.json"

// Warnings reports what the selection holds that renders nothing, or less than it seems to.
func (f *Fleet) Warnings(selection Selection) problem.List {
	problems := sorted(collect(f.touched(selection), func(dir *folder) problem.List {
		switch {
		case dir.linked, dir.depth() == 0:
			return nil
		case dir.depth() > leafDepth:
			return f.tooDeep(dir)
		case dir.contains(f.isLeaf):
			return append(f.jumps(dir), f.bystanders(dir)...)
		case f.isPlaceholder(dir):
			return problem.List{problem.In(dir.path, "is empty, so it is no leaf").
				WithHint("Make it one with `fleetgen new %s`.", shellWord(dir.id().String()))}
		default:
			return f.leaflessLayers(dir)
		}
	}))
	if journal := filepath.Join(f.Dir, SetJournal); files.Exists(journal) {
		problems = append(problems, problem.In(journal, "`set` was killed, so the sources may be half edited").
			WithHint("Run that `fleetgen set` again: it first restores them. To keep them as they are, delete this file."))
	}
	return problems
}

func (f *Fleet) tooDeep(dir *folder) problem.List {
	var problems problem.List
	for _, module := range f.modulesOf(dir) {
		if !f.isInherited(module) {
			problems = append(problems, problem.In(module, "is at depth %d, so it renders nothing", dir.depth()).
				WithHint("Only APP/ENV/CLUSTER/%s is a leaf. Move it up, or remove it.", filepath.Base(module)))
		}
	}
	return problems
}

func (f *Fleet) leaflessLayers(dir *folder) problem.List {
	var problems problem.List
	for _, module := range f.modulesOf(dir) {
		header, _ := f.headers.read(module)
		isLibrary := !header.Blank() && f.toRoot(module).ending != atGoal && header.Parent != namesake
		if isLibrary || f.isInherited(module) {
			continue
		}
		example := slices.Concat(dir.parts, []string{"APP", "ENV", "CLUSTER"}[dir.depth():])
		problems = append(problems, problem.In(module, "the %s %s has no leaf, so it renders nothing",
			LevelName(dir.depth()-1), strings.Join(dir.parts, "/")).
			WithHint("Add one with `fleetgen new %s`.", shellWord(strings.Join(example, "/"))))
	}
	return problems
}

// jumps finds the modules whose explicit parent leaves out a layer above them.
func (f *Fleet) jumps(dir *folder) problem.List {
	var problems problem.List
	for _, module := range f.modulesOf(dir) {
		header, _ := f.headers.read(module)
		chain := f.toRoot(module)
		if header.Parent == namesake || chain.ending != atGoal {
			continue
		}
		for above := f.parentOf(dir); above != f.top; above = f.parentOf(above) {
			name := filepath.Base(module)
			if layer := filepath.Join(above.path, name); above.has(name) && !slices.Contains(chain.modules, layer) {
				problems = append(problems,
					f.atClause(module, "%s %q, which skips the layer %s", header.Keyword, header.Parent, problem.Path(layer)).
						WithHint("Nothing in that layer applies here. To inherit it, say `amends \"...\"`."))
			}
		}
	}
	return problems
}

// bystanders finds the modules that amend a layer from where the next one is missing, under another name.
// One may be there to be imported, so it is no error.
func (f *Fleet) bystanders(dir *folder) problem.List {
	var problems problem.List
	for _, name := range dir.files {
		if filepath.Ext(name) != ".pkl" || slices.Contains(f.Roots, name) {
			continue
		}
		root, resembles := f.resembledRoot(name)
		if resembles || dir.has(root) {
			continue
		}
		file := filepath.Join(dir.path, name)
		if f.headers.follow(file, filepath.Join(f.Dir, root)).ending == atGoal && !f.isInherited(file) {
			problems = append(problems, f.atClause(file, "is written as a layer, but no leaf inherits from it").
				WithHint("To apply it to the leaves below, rename it to %s.", root))
		}
	}
	return problems
}

// isPlaceholder reports whether dir is an empty directory where a leaf would be,
// and not part of a folder of data.
func (f *Fleet) isPlaceholder(dir *folder) bool {
	if dir.depth() != leafDepth || dir.linked || len(dir.files)+len(dir.children) > 0 {
		return false
	}
	isData := func(above *folder) bool {
		return !f.holdsModules(above) && above.contains(func(below *folder) bool { return len(below.files) > 0 })
	}
	env := f.parentOf(dir)
	return !isData(env) && !isData(f.parentOf(env)) ||
		slices.ContainsFunc(f.Leaves, func(leaf Leaf) bool { return leaf.Env == env.name() && leaf.Cluster == dir.name() })
}

// shellWord quotes text, if it needs it, for a command that the user will paste.
func shellWord(text string) string {
	if !strings.ContainsAny(text, " \t\n'\"`$&;|<>()[]{}*?!#~\\") {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
