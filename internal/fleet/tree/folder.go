package tree

import (
	"iter"
	"slices"
	"strings"
)

// folder is one directory of a fleet, as it was scanned.
type folder struct {
	path     string
	parts    []string  // its path from the fleet directory
	files    []string  // sorted, without dot-files
	symlinks []string  // those of files that are symlinks
	children []*folder // sorted
	linked   bool      // it is a symlink, or lies below one
}

func (d *folder) depth() int { return len(d.parts) }

func (d *folder) name() string { return d.parts[len(d.parts)-1] }

func (d *folder) id() ID { return ID{App: d.parts[0], Env: d.parts[1], Cluster: d.parts[2]} }

func (d *folder) has(file string) bool {
	_, found := slices.BinarySearch(d.files, file)
	return found
}

// find returns the folder at parts below d, or nil.
func (d *folder) find(parts ...string) *folder {
	for _, part := range parts {
		index, found := slices.BinarySearchFunc(d.children, part, func(child *folder, name string) int {
			return strings.Compare(child.name(), name)
		})
		if !found {
			return nil
		}
		d = d.children[index]
	}
	return d
}

// contains reports whether d, or any folder below it, is wanted.
func (d *folder) contains(wanted func(*folder) bool) bool {
	if wanted(d) {
		return true
	}
	for _, child := range d.children {
		if child.contains(wanted) {
			return true
		}
	}
	return false
}

// all yields d and every folder below it: parents first, siblings by name.
func (d *folder) all() iter.Seq[*folder] {
	return func(yield func(*folder) bool) {
		d.contains(func(dir *folder) bool { return !yield(dir) })
	}
}
