package overrides

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"fleetgen/evaluator"
	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint"
	"fleetgen/internal/pkl/syntax"
)

// sources holds the modules that the user wrote, and knows which leaves use each.
type sources struct {
	input   *lint.Input
	modules []*module // in the order of a walk
	byPath  map[string]*module
	sites   []site // every member of every judged module
	// untracked means that some leaf's imports are not known.
	untracked bool
}

type module struct {
	path, text string
	members    []syntax.Member
	sites      []site
	users      []user
	ancestors  []*module // root first
	asData     bool      // it is read as a file or through a symlink, which an edited copy does not reach
	judged     bool
}

// user is one module of a leaf.
type user struct {
	leaf   tree.ID
	module string
}

var errOutside = errors.New("not a file that the fleet may read")

func loadSources(input *lint.Input) (*sources, error) {
	s := &sources{input: input, byPath: map[string]*module{}}
	if err := filepath.WalkDir(input.Fleet.Dir, s.visit); err != nil {
		return nil, err
	}
	s.findUsers()
	selected := map[tree.ID]bool{}
	for _, leaf := range input.Leaves {
		selected[leaf.ID] = true
	}
	for _, m := range s.modules {
		m.judged = len(m.users) > 0 && !m.asData
		for _, user := range m.users {
			m.judged = m.judged && selected[user.leaf]
		}
		if m.judged {
			s.parse(m)
			for _, path := range input.Fleet.Chain(m.path) {
				if ancestor := s.byPath[path]; ancestor != nil {
					s.parse(ancestor)
					m.ancestors = append(m.ancestors, ancestor)
				}
			}
			s.sites = append(s.sites, m.sites...)
		}
	}
	return s, nil
}

func (s *sources) visit(path string, entry fs.DirEntry, err error) error {
	switch {
	case path == s.input.Fleet.Dir:
		return err
	case err != nil: // a directory that the render got by without
		return filepath.SkipDir
	case entry.IsDir():
		if strings.HasPrefix(entry.Name(), ".") || path == s.input.Out || holds(path, "AppEnvCluster.pkl") || holds(path, "PklProject") {
			return filepath.SkipDir
		}
	case entry.Type().IsRegular() && filepath.Ext(path) == ".pkl" && !strings.HasPrefix(entry.Name(), "."):
		text, err := s.read(path)
		if first, _, _ := strings.Cut(string(text), "\n"); err == nil && !strings.Contains(first, "DO NOT EDIT") {
			s.byPath[path] = &module{path: path, text: strings.TrimPrefix(string(text), "\uFEFF")}
			s.modules = append(s.modules, s.byPath[path])
		}
	}
	return nil
}

func holds(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

func (s *sources) root() string { return files.RealPath(s.input.Options.Evaluator.Root) }

func (s *sources) read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > cmp.Or(s.input.Options.Evaluator.Limits.FileBytes, evaluator.DefaultLimits().FileBytes) {
		return nil, errOutside
	}
	return os.ReadFile(path)
}

func within(root, path string) bool {
	relative, err := filepath.Rel(root, files.RealPath(path))
	return err == nil && filepath.IsLocal(relative)
}

// parse leaves a module that it cannot read without members, so that no rule speaks of it.
func (s *sources) parse(m *module) {
	if m.sites != nil {
		return
	}
	var err error
	if m.members, err = syntax.Parse(m.text); err != nil && s.input.Options.Evaluator.Notify != nil {
		s.input.Options.Evaluator.Notify("not checking the overrides in " + problem.Path(m.path) + ": " + err.Error())
	}
	m.sites = sitesOf(m)
}
