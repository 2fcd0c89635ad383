package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// ReposDir, within the cache directory, holds the copies of fetched git repositories.
const ReposDir = "repos"

// Clean removes the results and the fetched repositories, and returns their size.
// It spares the downloaded Pkl, and whatever else a directory that the user named may hold.
func Clean(cacheDir string) (freed int64, err error) {
	for _, name := range []string{resultsDir, ReposDir} {
		entries, readErr := os.ReadDir(filepath.Join(cacheDir, name))
		if !errors.Is(readErr, fs.ErrNotExist) {
			err = errors.Join(err, readErr)
		}
		for _, entry := range entries {
			if ours(entry.Name()) {
				path := filepath.Join(cacheDir, name, entry.Name())
				freed += sizeOf(path)
				err = errors.Join(err, os.RemoveAll(path))
			}
		}
		_ = os.Remove(filepath.Join(cacheDir, name)) // unless it holds something else
	}
	return freed, err
}

func sizeOf(path string) (size int64) {
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			size += onDisk(info.Size())
		}
		return nil
	})
	return size
}
