package sourcerules

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/evaluator"
	"fleetgen/internal/base/files"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/pkl/syntax"
)

// moduleSet holds the modules that the user wrote, and knows which leaves use each.
type moduleSet struct {
	root    string // under which modules may read, without symlinks
	input   *Input
	modules []*module // in the order of a walk
	byPath  map[string]*module
	byLink  map[string]*module // by the paths that reach them through a symlink
	// untracked means that some leaf's imports are not known.
	untracked bool
	newLayers []string // the drafts that are not on disk
}

type module struct {
	path, text string
	members    []syntax.Member
	sites      []site
	users      []user
	ancestors  []*module // root first
	asData     bool      // it is read as a file or through a symlink, which an edited copy does not reach
	selected   bool      // it has users, and all of them are selected
	judged     bool
	parseErr   error
}

// user is one module of a leaf.
type user struct {
	leaf   tree.ID
	module string
}

var errOutside = errors.New("not a file that the fleet may read")

func findModules(input *Input) (*moduleSet, error) {
	root, err := input.Fleet.Root()
	if err != nil {
		return nil, err
	}
	s := &moduleSet{
		root: files.RealPath(root), input: input, byPath: map[string]*module{}, byLink: map[string]*module{},
	}
	if err := input.Sources.Walk(s.visit); err != nil {
		return nil, err
	}
	s.findUsers()
	s.addNewLayers()
	selected := map[tree.ID]bool{}
	for _, leaf := range input.Leaves {
		selected[leaf.ID] = true
	}
	for _, m := range s.modules {
		m.selected = len(m.users) > 0
		for _, user := range m.users {
			m.selected = m.selected && selected[user.leaf]
		}
		m.judged = m.selected && !m.asData
		if m.judged {
			s.parse(m)
			for _, path := range s.chain(m.path) {
				if ancestor := s.byPath[path]; ancestor != nil {
					s.parse(ancestor)
					m.ancestors = append(m.ancestors, ancestor)
				}
			}
		}
	}
	return s, nil
}

// sites yields every member of every judged module.
func (s *moduleSet) sites(yield func(site) bool) {
	for _, m := range s.modules {
		if !m.judged {
			continue
		}
		for _, each := range m.sites {
			if !yield(each) {
				return
			}
		}
	}
}

func (s *moduleSet) visit(path string, entry fs.DirEntry, err error) error {
	switch {
	case path == s.input.Fleet.Tree.Dir:
		return err
	case err != nil: // a directory that the render got by without
		return filepath.SkipDir
	case entry.IsDir():
		if strings.HasPrefix(entry.Name(), ".") || path == s.input.Fleet.Out || s.isLibrary(path) {
			return filepath.SkipDir
		}
	case entry.Type().IsRegular() && filepath.Ext(path) == ".pkl" && !strings.HasPrefix(entry.Name(), "."):
		if s.checkReadable(path) == nil {
			s.add(s.input.Sources.Module(path))
		}
	}
	return nil
}

// add passes over a module that is generated, or cannot be read.
func (s *moduleSet) add(source *sources.Module) {
	firstLine, _, _ := strings.Cut(source.Text, "\n")
	if source.ReadErr != nil || strings.Contains(firstLine, "DO NOT EDIT") {
		return
	}
	m := &module{path: source.Path, text: source.Text}
	s.byPath[m.path] = m
	s.modules = append(s.modules, m)
}

// isLibrary reports whether a directory holds the vendored templates, or a Pkl project of its own.
func (s *moduleSet) isLibrary(dir string) bool {
	entries, _ := s.input.Sources.Entries(dir) // the walk meets the error too
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return entry.Name() == tree.TemplateName || entry.Name() == "PklProject"
	})
}

// checkReadable refuses what the evaluator would: a file that is not regular, or is too large.
func (s *moduleSet) checkReadable(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	maxBytes := cmp.Or(s.input.Fleet.Evaluator.Limits.FileBytes, evaluator.DefaultLimits().FileBytes)
	if !info.Mode().IsRegular() || info.Size() > maxBytes {
		return errOutside
	}
	return nil
}

func leadsInto(root, path string) bool { return files.Within(root, files.RealPath(path)) }

// parse leaves a module that it cannot read without members, so that only unchecked-module speaks of it.
func (s *moduleSet) parse(m *module) {
	if m.sites != nil {
		return
	}
	m.members, m.parseErr = s.input.Sources.Module(m.path).Members()
	m.sites = sitesOf(m)
}
