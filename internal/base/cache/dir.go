package cache

import (
	"os"
	"path/filepath"

	"fleetgen/internal/base/problem"
)

// DirVariable moves the cache.
const DirVariable = "FLEETGEN_CACHE_DIR"

// Dir returns the absolute path of the cache directory, and creates it for the user alone.
// A directory that the user made and named keeps its mode, so create what goes in it with 0o700.
func Dir() (string, error) {
	if named := os.Getenv(DirVariable); named != "" {
		return namedDir(named)
	}
	base, err := os.UserCacheDir()
	if err != nil {
		return "", unusable(err)
	}
	dir, err := createDir(filepath.Join(base, "fleetgen"))
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(dir); err != nil || info.Mode().Perm()&0o077 != 0 {
		if err := os.Chmod(dir, 0o700); err != nil {
			return "", unusable(err)
		}
	}
	return dir, nil
}

func namedDir(named string) (string, error) {
	dir, err := createDir(named)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(dir)
	if err != nil {
		return "", unusable(err)
	}
	// The cache holds a program that fleetgen runs.
	if info.Mode().Perm()&0o002 != 0 {
		return "", problem.In(dir, "every user can write to this cache directory").
			WithHint("set %s to a new directory, such as %s", DirVariable, filepath.Join(named, "fleetgen"))
	}
	return dir, nil
}

func createDir(path string) (string, error) {
	dir, err := filepath.Abs(path)
	if err != nil {
		return "", unusable(err)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", unusable(err)
	}
	return dir, nil
}

func unusable(cause error) error {
	return problem.In("", "no usable cache directory: %v", cause).
		WithHint("set %s to a directory that you can write to", DirVariable)
}
