// Package files answers the questions about paths that every layer asks, and reads small files quickly.
package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"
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

// Relative returns the way from dir to path, if path is dir (".") or lies below it.
// It compares the spellings, so both must be clean, and both absolute or both relative.
func Relative(dir, path string) (relative string, inside bool) {
	switch {
	case path == dir:
		return ".", true
	case dir == ".":
		return path, filepath.IsLocal(path)
	}
	const separator = string(filepath.Separator)
	relative, inside = strings.CutPrefix(path, strings.TrimSuffix(dir, separator)+separator)
	if !inside {
		return "", false
	}
	return relative, true
}

// Within reports whether path is dir or lies below it, as [Relative] does.
func Within(dir, path string) bool {
	_, inside := Relative(dir, path)
	return inside
}

// HasBackslashOrControl reports whether a path has a character that makes it unsafe to write or to print.
func HasBackslashOrControl(path string) bool {
	for _, r := range path {
		if r < ' ' || r == '\\' || r > '~' && unicode.IsControl(r) {
			return true
		}
	}
	return false
}

// Exists reports whether path is taken, if only by a symlink that leads nowhere.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsDir reports whether path leads to a directory.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Cause strips the operation and the path from a file system's error, for a message that names the file itself.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return Cause(pathErr.Err)
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
