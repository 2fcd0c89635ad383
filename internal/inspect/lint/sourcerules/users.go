package sourcerules

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"fleetgen/internal/base/files"
	"fleetgen/internal/pkl/deps"
)

func (s *moduleSet) findUsers() {
	snapshot := deps.New(deps.Options{
		Root: s.root,
		Read: func(path string) ([]byte, error) {
			if m := s.byPath[path]; m != nil {
				return []byte(m.text), nil
			}
			if !leadsInto(s.root, path) {
				return nil, errOutside
			}
			if target := s.byPath[files.RealPath(path)]; target != nil {
				target.asData = true
				s.byLink[path] = target
			}
			if err := s.checkReadable(path); err != nil {
				return nil, err
			}
			return os.ReadFile(path)
		},
		List: func(dir string) ([]fs.DirEntry, error) {
			if !leadsInto(s.root, dir) {
				return nil, errOutside
			}
			return os.ReadDir(dir)
		},
		Recall:  func(deps.Digest) []deps.Request { return nil },
		OnInput: func(string) {},
	})
	for _, leaf := range s.input.Fleet.Tree.Leaves {
		for _, path := range leaf.Modules {
			s.addUser(snapshot, user{leaf.ID, path})
		}
	}
}

func (s *moduleSet) addUser(snapshot *deps.Snapshot, leaf user) {
	use := func(file string, asModule bool) {
		switch m := cmp.Or(s.byPath[file], s.byLink[file]); {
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
		for _, file := range append(s.input.Fleet.Tree.Chain(leaf.module), leaf.module) {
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
