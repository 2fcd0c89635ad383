package tree

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
)

// partsBelow splits the way from dir to path, if path is dir or lies inside it.
func partsBelow(dir, path string) ([]string, bool) {
	relative, inside := files.Relative(dir, path)
	if !inside || relative == "." {
		return nil, inside
	}
	return strings.Split(relative, string(filepath.Separator)), true
}

// upwards returns dir and its ancestors, the nearest first.
func upwards(dir string) []string {
	dirs := []string{dir}
	for parent := filepath.Dir(dir); parent != dir; dir, parent = parent, filepath.Dir(parent) {
		dirs = append(dirs, parent)
	}
	return dirs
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
			if path := filepath.Join(dir, name); files.Exists(path) {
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
