package sources

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Entries lists a directory, once for all callers. They must not change the result.
func (x *Index) Entries(dir string) ([]fs.DirEntry, error) {
	return x.entries.Get(dir, func() ([]fs.DirEntry, error) { return os.ReadDir(dir) })
}

// Walk is [filepath.WalkDir] on the fleet's directory, through [Index.Entries].
func (x *Index) Walk(visit fs.WalkDirFunc) error {
	info, err := os.Lstat(x.tree.Dir)
	if err != nil {
		return err
	}
	return x.walk(x.tree.Dir, fs.FileInfoToDirEntry(info), visit)
}

func (x *Index) walk(path string, entry fs.DirEntry, visit fs.WalkDirFunc) error {
	err := visit(path, entry, nil)
	var children []fs.DirEntry
	if err == nil && entry.IsDir() {
		if children, err = x.Entries(path); err != nil {
			err = visit(path, entry, err)
		}
	}
	for i := 0; i < len(children) && err == nil; i++ {
		err = x.walk(filepath.Join(path, children[i].Name()), children[i], visit)
	}
	if entry.IsDir() && errors.Is(err, fs.SkipDir) {
		return nil
	}
	return err
}
