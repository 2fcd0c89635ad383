package tree

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

// Locate returns the fleet that paths lie in, and the prefixes of leaf names that they select.
// A file selects what its directory does. There are no prefixes if paths name only the whole fleet.
func Locate(paths []string) (dir string, prefixes []string, err error) {
	if len(paths) == 0 {
		paths = []string{"."}
		if files.IsDir(defaultDir) {
			paths = []string{defaultDir}
		}
	}
	var headers headerCache
	for _, path := range paths {
		start, err := startingDir(path)
		if err != nil {
			return "", nil, err
		}
		found, ok := headers.fleetAround(start)
		if !ok {
			return "", nil, notAFleet(start)
		}
		if dir != "" && found != dir {
			return "", nil, problem.In("", "the paths lie in two fleets, %s and %s", problem.Path(dir), problem.Path(found)).
				WithHint("Run the command once for each.")
		}
		dir = found
		parts, _ := partsBelow(dir, start)
		prefixes = append(prefixes, strings.Join(parts[:min(len(parts), leafDepth)], "/"))
	}
	slices.Sort(prefixes)
	prefixes = slices.Compact(prefixes)
	if len(prefixes) == 1 && prefixes[0] == "" {
		return dir, nil, nil
	}
	return dir, prefixes, nil
}

func startingDir(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case path == "":
		return "", problem.In("", "a path is empty").WithHint("Leave it out to select the whole fleet.")
	case errors.Is(err, fs.ErrNotExist):
		return "", missingPath(path)
	case err != nil:
		return "", problem.In(files.RealPath(path), "%v", files.Cause(err))
	case !info.IsDir():
		path = filepath.Dir(path)
	}
	dir := files.RealPath(path)
	if _, err := os.ReadDir(dir); err != nil {
		return "", unreadableDir(dir, err)
	}
	return dir, nil
}

func missingPath(path string) problem.Problem {
	missing := problem.In(files.RealPath(path), "no such file or directory")
	// A leaf's name, as `list` prints it, is easily taken for a path.
	for _, typed := range []string{path, filepath.Join(defaultDir, path)} {
		if meant, ok := respell(files.RealPath(typed)); ok {
			return missing.WithHint("Did you mean %s?", problem.Path(meant))
		}
	}
	for _, dir := range upwards(missing.File) {
		if !files.Exists(filepath.Dir(dir)) {
			continue
		}
		if near := problem.Nearest(filepath.Base(dir), namesIn(filepath.Dir(dir)), candidateLimit); len(near) > 0 {
			return missing.WithHint("The nearest in %s: %s", problem.Path(filepath.Dir(dir)), strings.Join(near, ", "))
		}
		break
	}
	return missing
}

// respell mends the typos in path, one directory at a time.
func respell(path string) (string, bool) {
	if _, err := os.Stat(path); err == nil {
		return path, true
	}
	if filepath.Dir(path) == path || files.Exists(path) {
		return "", false
	}
	parent, ok := respell(filepath.Dir(path))
	if !ok {
		return "", false
	}
	name, ok := problem.Typo(filepath.Base(path), namesIn(parent))
	return filepath.Join(parent, name), ok
}
