package git

import (
	"os"
	"path/filepath"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/git/index"
)

// CheckSpelling refuses real paths that lead into the work tree by another spelling than git's, as they can
// on a disk that ignores case. Looked up in a revision, they would seem to be absent.
func (r *Repo) CheckSpelling(paths ...string) error {
	entries, err := index.Read(r.Dir)
	if err != nil {
		return err
	}
	for _, path := range paths {
		if given, gits := r.otherSpelling(path, entries); gits != "" {
			return problem.In("", "git spells %s as %s", given, gits).
				WithHint("Use git's spelling, in the current directory's path too.")
		}
	}
	return nil
}

// otherSpelling returns the first directory on the way to path that git knows by another name, if there is one.
func (r *Repo) otherSpelling(path string, entries []index.Entry) (given, gits string) {
	relative, inside := r.Relative(path)
	if !inside {
		for ; path != filepath.Dir(path); path = filepath.Dir(path) {
			if sameFile(path+"/", r.Dir+"/") {
				return path, r.Dir
			}
		}
		return "", ""
	}
	prefix := ""
	for name := range strings.SplitSeq(relative, "/") {
		tracked := trackedIn(prefix, entries)
		given = filepath.Join(r.Dir, prefix, name)
		if !tracked[name] {
			for other := range tracked {
				if gits = filepath.Join(r.Dir, prefix, other); sameFile(given, gits) {
					return given, gits
				}
			}
			break
		}
		prefix += name + "/"
	}
	return "", ""
}

// trackedIn returns the names in the directory that a prefix stands for.
func trackedIn(prefix string, entries []index.Entry) map[string]bool {
	names := map[string]bool{}
	for _, entry := range entries {
		if rest, below := strings.CutPrefix(entry.Path, prefix); below {
			name, _, _ := strings.Cut(rest, "/")
			names[name] = true
		}
	}
	return names
}

func sameFile(a, b string) bool {
	first, firstErr := os.Lstat(a)
	second, secondErr := os.Lstat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
