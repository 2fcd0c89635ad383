package repos

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"fleetgen/internal/git"
	"fleetgen/internal/git/gaps"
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
	missing, err := gaps.Find(dir)
	if err != nil {
		return nil, err
	}
	// What a sparse checkout leaves out is still part of the commit. It is listed, and cannot be read.
	hidden := map[string][]gaps.Gap{}
	readOnDisk := tree.read
	tree.read = func(name string) ([]byte, error) {
		if err := gaps.Refuse(hidden[name]); err != nil {
			return nil, err
		}
		return readOnDisk(name)
	}
	for _, name := range names {
		name = strings.TrimSuffix(name, "/") // a repository within this one
		info, err := root.Lstat(name)
		_, listed := tree.kinds[name]
		if errors.Is(err, fs.ErrNotExist) {
			hidden[name] = missing.Hit(filepath.Join(dir, name))
		}
		switch {
		case listed:
			continue
		case len(hidden[name]) > 0:
			tree.add(name, file)
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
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
