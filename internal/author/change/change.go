// Package change writes the user's own files: all of a set of changes, or none.
package change

import (
	"maps"
	"slices"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

// Set lists changes to files, by absolute path. Nothing happens before [Set.Apply]. The zero value is empty.
type Set struct {
	// Within, if set, is a directory that no change may leave, even by a symlink on the way to its file.
	// Directories below it that a removal leaves empty are removed too.
	Within string
	// Remedy is the hint of a failure.
	Remedy string

	steps []step
}

type action int

const (
	create action = iota
	replace
	remove
)

type step struct {
	action  action
	path    string
	content []byte
}

// Create adds a file that must not exist yet, and the directories that lead to it.
func (s *Set) Create(path string, content []byte) {
	s.steps = append(s.steps, step{create, path, content})
}

// CreateAll is [Set.Create] for each file, in the order of their paths.
func (s *Set) CreateAll(contents map[string][]byte) {
	for _, path := range slices.Sorted(maps.Keys(contents)) {
		s.Create(path, contents[path])
	}
}

// Replace puts a file in place, whether or not there is one. A file keeps its permissions; a symlink gives way.
func (s *Set) Replace(path string, content []byte) {
	s.steps = append(s.steps, step{replace, path, content})
}

// Remove deletes a file, if it is there.
func (s *Set) Remove(path string) {
	s.steps = append(s.steps, step{action: remove, path: path})
}

// Paths lists the files in the order in which they were added.
func (s *Set) Paths() []string {
	var paths []string
	for _, step := range s.steps {
		paths = append(paths, step.path)
	}
	return paths
}

// Apply makes the changes in order. If one fails, it takes back those before it.
// A killed process takes nothing back, but leaves each replaced file whole, in its old version or its new one.
func (s *Set) Apply() (*Applied, error) {
	applied := &Applied{within: s.Within}
	for _, step := range s.steps {
		if err := applied.do(step); err != nil {
			failure := step.failure(err).WithHint("%s", s.Remedy)
			return nil, append(problem.List{failure}, problem.From(applied.Undo())...)
		}
	}
	return applied, nil
}

func (s step) failure(err error) problem.Problem {
	if s.action == remove {
		return problem.In(s.path, "cannot be removed: %v", files.Cause(err))
	}
	return problem.In(s.path, "cannot be written: %v", files.Cause(err))
}
