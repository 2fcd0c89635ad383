package repos

import (
	"io/fs"
	"os"

	"fleetgen/internal/git/gaps"
)

// treeOnDisk returns a tree that reads from dir, and lists nothing yet.
func (s *Set) treeOnDisk(dir string) (*Tree, *os.Root, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, nil, err
	}
	s.onClose(root.Close)
	tree := newTree()
	tree.read = func(name string) ([]byte, error) {
		if tree.kinds[name] == link {
			target, err := root.Readlink(name)
			return []byte(target), err
		}
		return root.ReadFile(name)
	}
	return tree, root, nil
}

func (s *Set) plainTree(dir string) (*Tree, error) {
	if err := gaps.RefuseBelow(dir); err != nil {
		return nil, err
	}
	tree, root, err := s.treeOnDisk(dir)
	if err != nil {
		return nil, err
	}
	return tree, fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.IsDir():
			tree.add(name, directory)
		case entry.Type() == fs.ModeSymlink:
			tree.add(name, link)
		case entry.Type().IsRegular():
			tree.add(name, file)
		}
		return nil
	})
}
