package overrides

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/inspect/lint"
	"fleetgen/internal/pkl/deps"
	"fleetgen/internal/pkl/syntax"
)

func (s *sources) findUsers() {
	root := s.root()
	snapshot := deps.New(deps.Options{
		Root: root,
		Read: func(path string) ([]byte, error) {
			if m := s.byPath[path]; m != nil {
				return []byte(m.text), nil
			}
			if !within(root, path) {
				return nil, errOutside
			}
			if target := s.byPath[files.RealPath(path)]; target != nil {
				target.asData = true
			}
			return s.read(path)
		},
		List: func(dir string) ([]fs.DirEntry, error) {
			if !within(root, dir) {
				return nil, errOutside
			}
			return os.ReadDir(dir)
		},
		Recall:  func(deps.Digest) []deps.Request { return nil },
		OnInput: func(string) {},
	})
	for _, leaf := range s.input.Fleet.Leaves {
		for _, path := range leaf.Modules {
			s.addUser(snapshot, user{leaf.ID, path})
		}
	}
}

func (s *sources) addUser(snapshot *deps.Snapshot, leaf user) {
	use := func(file string, asModule bool) {
		switch m := s.byPath[file]; {
		case m == nil:
		case !asModule:
			m.asData = true
		case len(m.users) == 0 || m.users[len(m.users)-1] != leaf:
			m.users = append(m.users, leaf)
		}
	}
	found, err := snapshot.Of(leaf.module)
	if err != nil {
		// It may import anything, but can be taken to leave other leaves' layers alone.
		s.untracked = true
		for _, file := range append(s.input.Fleet.Chain(leaf.module), leaf.module) {
			use(file, true)
		}
		for _, m := range s.modules {
			if filepath.Base(m.path) != filepath.Base(leaf.module) {
				use(m.path, true)
			}
		}
		return
	}
	for file, asModule := range found.Files() {
		use(file, asModule)
	}
}

// unused finds the layers and libraries that no leaf loads. They belong to no selection but the whole fleet.
func (s *sources) unused() (findings []lint.Finding) {
	if s.untracked || !s.input.Selection.All() || len(s.input.Fleet.Leaves) == 0 {
		return nil
	}
	for _, m := range s.modules {
		if len(m.users) > 0 || m.asData {
			continue
		}
		// Tests and other tools' settings are run on their own.
		header, err := syntax.ReadHeader(m.path)
		if err != nil || strings.HasPrefix(header.Parent, "pkl:") {
			continue
		}
		remedy := "Import it where it is needed, or delete it."
		if slices.Contains(s.input.Fleet.Roots, filepath.Base(m.path)) {
			remedy = "Add a leaf below it that says `amends \"...\"`, or delete it."
		}
		findings = append(findings, lint.Finding{
			Rule: lint.UnusedModule, File: m.path, Line: max(header.Line, 1), Message: "no leaf uses this module", Remedy: remedy,
		})
	}
	return findings
}
