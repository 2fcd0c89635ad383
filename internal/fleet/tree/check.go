package tree

import (
	"cmp"
	"path/filepath"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
)

// Check reports the mistakes of layout that would make the selection render wrongly, or not at all.
// Call it before Select: a misnamed leaf explains why a path matches nothing.
func (f *Fleet) Check(selection Selection) error {
	dirs := f.touched(selection)
	links := collect(dirs, f.symlinkedSources)
	problems := slices.DeleteFunc(f.brokenChains(dirs), func(broken problem.Problem) bool {
		return slices.ContainsFunc(links, func(link problem.Problem) bool { return link.File == broken.File })
	})
	problems = append(problems, collect(dirs, f.misnamedModules)...)
	problems = append(problems, links...)
	problems = append(problems, collect(dirs, f.unsafeName)...)
	return sorted(problems).Err()
}

// touched returns the folders above, at and below the selected leaves, and those without
// leaves that the selection could have meant.
func (f *Fleet) touched(selection Selection) []*folder {
	isSelected := func(dir *folder) bool { return f.isLeaf(dir) && selection.reaches(dir.parts) }
	var dirs []*folder
	for dir := range f.top.all() {
		if dir.linked && !f.isSymlink(dir) || !selection.reaches(dir.parts) {
			continue
		}
		if dir == f.top || dir.contains(isSelected) || !dir.contains(f.isLeaf) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func (f *Fleet) parentOf(dir *folder) *folder { return f.top.find(dir.parts[:dir.depth()-1]...) }

func (f *Fleet) isSymlink(dir *folder) bool { return dir.linked && !f.parentOf(dir).linked }

func (f *Fleet) symlinkedSources(dir *folder) problem.List {
	const why = "A leaf takes its name from its real path, so fleetgen follows no link to a leaf or layer.\n"
	if dir.linked {
		if !f.holdsModules(dir) {
			return nil
		}
		return problem.List{problem.In(dir.path, "is a symlink to a directory that holds leaves or layers").
			WithHint(why + "Make it a real directory; its modules can amend the ones that it points to.")}
	}
	var problems problem.List
	for _, name := range dir.symlinks {
		if slices.Contains(f.Roots, name) && dir.contains(f.isLeaf) {
			problems = append(problems, problem.In(filepath.Join(dir.path, name), "is a symlink").
				WithHint(why+"Make it a real file that amends the module it points to."))
		}
	}
	return problems
}

// collect inspects the folders in parallel, and keeps their order.
func collect(dirs []*folder, inspect func(*folder) problem.List) problem.List {
	found := make([]problem.List, len(dirs))
	parallel.Do(len(dirs), func(i int) { found[i] = inspect(dirs[i]) })
	return slices.Concat(found...)
}

func sorted(problems problem.List) problem.List {
	slices.SortStableFunc(problems, func(a, b problem.Problem) int { return cmp.Compare(a.File, b.File) })
	return problems
}

// atClause returns a problem at the line where module names its parent, or should.
func (f *Fleet) atClause(module, format string, args ...any) problem.Problem {
	found := problem.In(module, format, args...)
	header, _ := f.headers.read(module)
	found.Line, found.Source = header.Line, header.Source
	return found
}
