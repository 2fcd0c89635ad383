package watch

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"

	"golang.org/x/sys/unix"
)

// scan is the state of all that is watched.
type scan struct {
	watcher   *watcher
	subscribe func(dir string)
	states    map[string]state
	listed    map[string]bool // directories whose entries matter
	parents   map[string]bool // directories that matter for what lies below them
	linked    map[string]bool // inputs that are reached through a link, under both names
}

// state is zero for what is absent. A directory has no times, which every swap file would move.
type state struct {
	mode              uint32
	entries           string
	inode             uint64
	size              int64
	modified, changed unix.Timespec
}

// scan calls subscribe for each directory before it looks inside, so that no change falls between the two.
func (w *watcher) scan(subscribe func(dir string)) *scan {
	s := &scan{
		watcher:   w,
		subscribe: subscribe,
		states:    map[string]state{},
		listed:    map[string]bool{},
		parents:   map[string]bool{},
		linked:    map[string]bool{},
	}
	s.walk(w.Tree)
	for path := range w.inputs {
		s.add(path)
		if target := files.RealPath(path); target != path {
			s.add(target)
			s.linked[path], s.linked[target] = true, true
		}
	}
	return s
}

func (s *scan) walk(dir string) {
	for _, entry := range s.add(dir) {
		path := filepath.Join(dir, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			s.walk(path)
		case strings.EqualFold(filepath.Ext(path), ".pkl"): // a mistake of layout stops a run before it reads any
			s.add(path)
		}
	}
}

// add records a path, and returns its entries if it is a directory that is new to the scan.
func (s *scan) add(path string) []os.DirEntry {
	if _, known := s.states[path]; known || s.watcher.ignores(path) {
		return nil
	}
	s.addParent(filepath.Dir(path))
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil {
		s.states[path] = state{}
		return nil
	}
	found := stateOf(&stat)
	if found.mode&unix.S_IFMT != unix.S_IFDIR {
		s.states[path] = found
		return nil
	}
	s.subscribe(path)
	entries, _ := os.ReadDir(path) // the job reports what it cannot read
	var names strings.Builder
	for _, entry := range entries {
		if s.watcher.counts(filepath.Join(path, entry.Name())) {
			names.WriteString(entry.Name() + "/")
		}
	}
	s.states[path], s.listed[path] = state{mode: found.mode, entries: names.String()}, true
	return entries
}

func stateOf(stat *unix.Stat_t) state {
	mode := uint32(stat.Mode) //nolint:unconvert // narrower on macOS
	return state{mode: mode, inode: stat.Ino, size: stat.Size, modified: stat.Mtim, changed: stat.Ctim}
}

func (s state) isRegular() bool { return s.mode&unix.S_IFMT == unix.S_IFREG }

// takeSave brings the scan up to date if one known file has new content, and the other paths were only temporary.
func (s *scan) takeSave(touched map[string]bool) (taken bool) {
	saved := map[string]state{}
	for path := range touched {
		var stat unix.Stat_t
		err := unix.Lstat(path, &stat)
		switch before := s.states[path]; {
		case s.linked[path] || s.parents[path]:
			return false
		case errors.Is(err, unix.ENOENT) && before == state{} && !s.wasListed(path):
		// An empty file is likely still to be written.
		case err == nil && before.isRegular() && stateOf(&stat).isRegular() && stat.Size > 0:
			saved[path] = stateOf(&stat)
		default:
			return false
		}
	}
	maps.Copy(s.states, saved)
	return len(saved) == 1
}

func (s *scan) wasListed(path string) bool {
	return strings.Contains("/"+s.states[filepath.Dir(path)].entries, "/"+filepath.Base(path)+"/")
}

func (s *scan) addParent(dir string) {
	if s.parents[dir] {
		return
	}
	s.parents[dir] = true
	if dir != s.watcher.Root && files.Within(s.watcher.Root, dir) {
		s.addParent(filepath.Dir(dir))
	}
	if !s.listed[dir] {
		s.subscribe(dir)
	}
}

func (w *watcher) ignores(path string) bool {
	return slices.ContainsFunc(w.Ignore, func(dir string) bool { return files.Within(dir, path) })
}

// counts reports whether a directory has changed if this entry comes or goes.
// The job creates the parents of what it writes, and may remove them again.
func (w *watcher) counts(path string) bool {
	return !isScratch(filepath.Base(path)) &&
		!slices.ContainsFunc(w.Ignore, func(dir string) bool { return files.Within(path, dir) })
}

// isScratch knows the swap, lock and backup files of Vim, Emacs, Kate and JetBrains' editors, and Finder's notes.
func isScratch(name string) bool {
	return slices.ContainsFunc(scratchPatterns, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, name) // the patterns are valid
		return matches
	})
}

// scratchPatterns match the files that editors and file managers write beside the real ones.
var scratchPatterns = []string{".*.sw?", "4913", "*~", ".#*", "#*#", "*.kate-swp", "*___jb_*___", ".DS_Store"}
