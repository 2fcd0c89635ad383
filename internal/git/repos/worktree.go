package repos

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"
	"syscall"

	"fleetgen/internal/git"
)

// WorkTree stands for the commit that `git add --all` would lead to. No git revision has this name.
const WorkTree = "work tree"

func (s *Set) workTree(ctx context.Context, dir string) (*Tree, error) {
	names, err := (&git.Repo{Dir: dir}).WorkTreeFiles(ctx)
	if err != nil {
		return nil, err
	}
	tree, root, err := s.treeOnDisk(dir)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		name = strings.TrimSuffix(name, "/") // a repository within this one
		info, err := root.Lstat(name)
		_, listed := tree.kinds[name]
		switch {
		case listed, errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
			continue
		case err != nil:
			return nil, err
		case info.IsDir():
			tree.add(name, submodule)
		case info.Mode()&fs.ModeSymlink != 0:
			tree.add(name, link)
		default:
			tree.add(name, file)
		}
		for parent := path.Dir(name); tree.kinds[parent] != directory; parent = path.Dir(parent) {
			tree.add(parent, directory)
		}
	}
	return tree, nil
}
