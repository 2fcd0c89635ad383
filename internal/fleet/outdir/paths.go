package outdir

import (
	"io/fs"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"fleetgen/internal/base/files"
)

const (
	indexFolder   = ".fleetgen"
	stagingFolder = indexFolder + "/staging"

	maxNameBytes = 255
	folderMode   = 0o777 // less the umask
	fileMode     = 0o666
)

// pathFault says why path may be neither written nor pruned, or returns "".
func pathFault(path string) string {
	if path == "." || !fs.ValidPath(path) {
		return "it is not a plain relative path inside the output directory"
	}
	if files.HasBackslashOrControl(path) {
		return "it holds a backslash or a control character"
	}
	for name := range strings.SplitSeq(path, "/") {
		if len(name) > maxNameBytes {
			return "a name in it is longer than 255 bytes"
		}
		if isReserved(name) {
			return "the name " + name + " is reserved"
		}
	}
	return ""
}

func folderFault(folder string) string {
	if folder == "" || folder == "." {
		return ""
	}
	return pathFault(folder)
}

func isReserved(name string) bool {
	return name[0] == '.' && (fold(name) == indexFolder || fold(name) == ".git")
}

// fold maps the spellings that macOS takes for one name to one string.
func fold(path string) string {
	for i := range len(path) {
		if path[i] >= utf8.RuneSelf {
			return norm.NFD.String(cases.Fold().String(norm.NFD.String(path)))
		}
	}
	return strings.ToLower(path)
}

// split and join skip the cleaning that package path does; these paths are clean already.
func split(path string) (folder, name string) {
	if i := strings.LastIndexByte(path, '/'); i >= 0 {
		return path[:i], path[i+1:]
	}
	return ".", path
}

func join(folder, name string) string {
	if folder == "." {
		return name
	}
	return folder + "/" + name
}

// parents yields the folders above path, innermost first, without ".".
func parents(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder, _ := split(path); folder != "." && yield(folder); {
			folder, _ = split(folder)
		}
	}
}

type pathSet map[string]bool

func (s pathSet) addParents(path string) {
	for folder := range parents(path) {
		if s[folder] {
			return
		}
		s[folder] = true
	}
}

// contains reports whether path is in the set, or lies below a folder that is.
func (s pathSet) contains(path string) bool {
	for folder := range parents(path) {
		if s[folder] {
			return true
		}
	}
	return s[path] || s["."]
}
