package tree

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// RealPath makes path absolute and resolves the symlinks in as much of it as exists.
func RealPath(path string) string {
	if !filepath.IsAbs(path) {
		// Not filepath.Abs: it would apply ".." to the shell's $PWD, which may be a symlink.
		if cwd, err := os.Getwd(); err == nil {
			path = filepath.Join(RealPath(cwd), path)
		}
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(RealPath(parent), filepath.Base(path))
	}
	return path
}

// partsBelow splits the way from dir to path, if path is dir or lies inside it.
func partsBelow(dir, path string) ([]string, bool) {
	if path == dir {
		return nil, true
	}
	separator := string(filepath.Separator)
	relative, inside := strings.CutPrefix(path, strings.TrimSuffix(dir, separator)+separator)
	if !inside {
		return nil, false
	}
	return strings.Split(relative, separator), true
}

// Within reports whether path is dir or lies below it.
func Within(dir, path string) bool {
	_, inside := partsBelow(dir, path)
	return inside
}

// upwards returns dir and its ancestors, the nearest first.
func upwards(dir string) []string {
	dirs := []string{dir}
	for parent := filepath.Dir(dir); parent != dir; dir, parent = parent, filepath.Dir(parent) {
		dirs = append(dirs, parent)
	}
	return dirs
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// namesIn lists dir for a guess or a hint. Where an unreadable directory matters, scan reports it.
func namesIn(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		if !isHidden(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func moduleNames(files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(name string) bool { return filepath.Ext(name) != ".pkl" })
}

// findAtDepth returns a file with one of the names, exactly depth directories below dir.
func findAtDepth(dir string, names []string, depth int) (string, bool) {
	if depth == 0 {
		for _, name := range names {
			if path := filepath.Join(dir, name); exists(path) {
				return path, true
			}
		}
		return "", false
	}
	if len(names) > 0 {
		for _, child := range namesIn(dir) {
			if path, found := findAtDepth(filepath.Join(dir, child), names, depth-1); found {
				return path, true
			}
		}
	}
	return "", false
}
