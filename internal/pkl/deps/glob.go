package deps

import (
	"io/fs"
	"math"
	"path/filepath"
	"strings"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/files"
)

const (
	wildcards = "*?[]{}"
	// Beyond this, hashing what a pattern might match would cost more than evaluating.
	maxMatches = 20_000
)

// expand errs on the side of too many: it takes every file under the pattern's fixed directory,
// down to the pattern's depth, that has the pattern's fixed ending.
func (s *Snapshot) expand(dir, pattern string) (resolution, error) {
	first := strings.IndexAny(pattern, wildcards)
	if first < 0 {
		return s.single(beside(dir, pattern))
	}
	fixed := strings.LastIndex(pattern[:first], "/") + 1
	rest := pattern[fixed:]
	if strings.Contains(rest, "..") || strings.Contains(rest, "/./") ||
		strings.Contains(rest, "//") || strings.HasSuffix(rest, "/") {
		return resolution{}, errUntracked
	}
	depth := strings.Count(rest, "/") + 1
	if strings.Contains(rest, "**") {
		depth = math.MaxInt
	}
	return s.gather(beside(dir, pattern[:fixed]), depth, rest[strings.LastIndexAny(rest, wildcards)+1:])
}

func (s *Snapshot) gather(dir string, depth int, ending string) (resolution, error) {
	g := gathering{snapshot: s, ending: ending}
	err := g.walk(dir, depth)
	return resolution{digest: cache.KeyOf(g.parts...), files: g.files}, err
}

type gathering struct {
	snapshot     *Snapshot
	ending       string
	parts, files []string
}

func (g *gathering) walk(dir string, depth int) error {
	entries, err := g.snapshot.list(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if strings.HasSuffix(path, g.ending) {
			if err := g.add(path, entry); err != nil {
				return err
			}
		}
		switch {
		case depth == 1:
		case entry.IsDir():
			if err := g.walk(path, depth-1); err != nil {
				return err
			}
		case entry.Type()&fs.ModeSymlink != 0 && files.IsDir(path): // a fixed segment would lead through it
			return errUntracked
		}
	}
	return nil
}

func (g *gathering) add(path string, entry fs.DirEntry) error {
	if len(g.files) == maxMatches {
		return errUntracked
	}
	g.parts = append(g.parts, entry.Type().String()+g.snapshot.name(path))
	if entry.IsDir() {
		return nil
	}
	found, err := g.snapshot.single(path)
	g.parts = append(g.parts, string(found.digest[:]))
	g.files = append(g.files, found.files...)
	return err
}
