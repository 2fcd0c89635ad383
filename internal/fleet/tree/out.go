package tree

import (
	"path/filepath"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

// DefaultOut returns where the fleet in dir renders to: beside a directory named fleet, inside any other.
func DefaultOut(dir string) string {
	if filepath.Base(dir) == defaultDir {
		return filepath.Join(filepath.Dir(dir), "out")
	}
	return filepath.Join(dir, "out")
}

// ProjectRoot returns the directory whose files the fleet in dir may read: the git work tree,
// else the directory that holds out. It always contains the fleet and the templates beside it.
func ProjectRoot(dir, out string) string {
	dir = files.RealPath(dir)
	needed := dir
	if parent := filepath.Dir(dir); files.Exists(filepath.Join(parent, "templates", "AppEnvCluster.pkl")) {
		needed = parent
	}
	for _, ancestor := range upwards(dir) {
		if files.Exists(filepath.Join(ancestor, ".git")) {
			return outermost(ancestor, needed)
		}
	}
	root := outermost(filepath.Dir(DefaultOut(dir)), needed)
	// A container's /out must not open the whole machine.
	if holder := filepath.Dir(files.RealPath(out)); out != "" && holder != filepath.Dir(holder) {
		return outermost(root, holder)
	}
	return root
}

// outermost returns other if it contains dir, else dir.
func outermost(dir, other string) string {
	if files.Within(other, dir) {
		return other
	}
	return dir
}

// outputDirs returns the directories that are not to be walked, or refuses out.
func outputDirs(dir, out string) ([]string, error) {
	const remedy = "Choose another with -m."
	if out == dir {
		return nil, problem.In(out, "the output directory is the fleet itself").WithHint(remedy)
	}
	if files.Within(out, dir) {
		return nil, problem.In(out, "the output directory contains the fleet, %s", problem.Path(dir)).WithHint(remedy)
	}
	if source, found := sourceIn(dir, out); found {
		return nil, problem.In(out, "the output directory holds the fleet's own %s", problem.Path(source)).
			WithHint("Its leaves would be ignored. Rename the directory, or choose another with -m.")
	}
	dirs := []string{out}
	// With the output elsewhere, an app may be named out.
	if usual := DefaultOut(dir); usual != out {
		if _, isApp := sourceIn(dir, usual); !isApp {
			dirs = append(dirs, usual)
		}
	}
	return dirs, nil
}

// sourceIn finds a layer or leaf of the fleet in dir that lies in out.
func sourceIn(dir, out string) (string, bool) {
	parts, inside := partsBelow(dir, out)
	if !inside || isHidden(parts[0]) {
		return "", false
	}
	names := moduleNames(namesIn(dir))
	for depth := 0; len(parts)+depth <= leafDepth; depth++ {
		if source, found := findAtDepth(out, names, depth); found {
			return source, true
		}
	}
	return "", false
}
