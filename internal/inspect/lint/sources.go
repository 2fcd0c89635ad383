package lint

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/pkl/syntax"
)

// sources reads each of a fleet's modules once.
type sources struct {
	fleet   *tree.Fleet
	modules map[string]*module
	layers  map[string][]*module
	err     error // of reading: without its comments, a module's findings would be wrong
}

type module struct {
	path, text string
	parsed     bool
	members    []syntax.Member
	directives
}

func newSources(fleet *tree.Fleet) *sources {
	return &sources{fleet: fleet, modules: map[string]*module{}, layers: map[string][]*module{}}
}

// module is empty for a file that is no Pkl.
func (s *sources) module(path string) *module {
	if known := s.modules[path]; known != nil {
		return known
	}
	m := &module{path: path}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && filepath.Ext(path) == ".pkl" {
		data, err := os.ReadFile(path)
		m.text, s.err = string(data), errors.Join(s.err, err)
		m.readDirectives()
	}
	s.modules[path] = m
	return m
}

// parse gives no members for source that the parser cannot follow; findings there have no line.
func (m *module) parse() []syntax.Member {
	if !m.parsed {
		m.members, _ = syntax.Parse(m.text)
		m.parsed = true
	}
	return m.members
}

// layersOf lists the modules that a leaf's module is made of, from the root down to itself.
func (s *sources) layersOf(leafModule string) []*module {
	if s.layers[leafModule] == nil {
		for _, path := range append(s.fleet.Chain(leafModule), leafModule) {
			s.layers[leafModule] = append(s.layers[leafModule], s.module(path))
		}
	}
	return s.layers[leafModule]
}

// above lists the layers, of all root modules, in a directory and in those above it.
func (s *sources) above(dir string) (layers []*module) {
	for ; strings.HasPrefix(dir, s.fleet.Dir); dir = filepath.Dir(dir) {
		for _, name := range s.fleet.Roots {
			layers = append(layers, s.module(filepath.Join(dir, name)))
		}
		if dir == s.fleet.Dir {
			break
		}
	}
	return layers
}

func (s *sources) ofLeaf(id tree.ID) []*module {
	return s.above(filepath.Join(s.fleet.Dir, id.App, id.Env, id.Cluster))
}

// ofSelection lists the modules in the selected leaves' directories and in those above; for a whole fleet, all.
func (s *sources) ofSelection(input *Input) (modules []*module, err error) {
	dirs := map[string]bool{s.fleet.Dir: true}
	for _, leaf := range input.Leaves {
		dirs[leaf.Dir], dirs[filepath.Dir(leaf.Dir)], dirs[filepath.Dir(filepath.Dir(leaf.Dir))] = true, true, true
	}
	skipped := []string{files.RealPath(input.Out), filepath.Join(s.fleet.Dir, "templates")}
	err = filepath.WalkDir(s.fleet.Dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || dirs[path]:
			return err
		case entry.IsDir() && (!input.Selection.All() || strings.HasPrefix(entry.Name(), ".") || slices.Contains(skipped, path)):
			return filepath.SkipDir
		case filepath.Ext(path) == ".pkl":
			modules = append(modules, s.module(path))
		}
		return nil
	})
	return modules, err
}
