// Package gaps finds what git has and a checkout lacks. Such a file is not deleted, so whatever would
// draw a conclusion from its absence must refuse instead.
package gaps

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/files"
	"fleetgen/internal/base/problem"
)

// Gap is a file, or a directory of unknown content, that cannot be seen.
type Gap struct {
	Path      string // real and absolute
	Directory bool
	Cause     problem.Problem // with the remedy; many gaps may share one
}

// Set is the gaps of some checkouts. The zero value has none.
type Set struct {
	all     []Gap
	at      map[string]Gap // by Key
	lacking map[string]Gap // by Key, the directories whose listings are short of an entry
}

// Key is the same for the spellings that a disk which ignores case takes for one.
func Key(path string) string { return strings.ToLower(path) }

// Add records a gap.
func (s *Set) Add(gap Gap) {
	if s.at == nil {
		s.at, s.lacking = map[string]Gap{}, map[string]Gap{}
	}
	s.all = append(s.all, gap)
	s.at[Key(gap.Path)] = gap
}

// Hit returns the gaps that reading these files, or listing these directories, runs into.
func (s *Set) Hit(paths ...string) (hit []Gap) {
	if len(s.all) == 0 {
		return nil
	}
	for _, path := range Resolve(paths...) {
		key := Key(path)
		gap, found := s.lacking[key]
		for ; !found && key != filepath.Dir(key); key = filepath.Dir(key) {
			gap, found = s.at[key]
		}
		if found {
			hit = append(hit, gap)
		}
	}
	return hit
}

// Below returns the gaps that hide all of a real path, and those inside it that matter.
// names is the way from dir to the gap.
func (s *Set) Below(dir string, matters func(gap Gap, names []string) bool) (found []Gap) {
	key, depth := Key(dir), len(namesOf(dir))
	for _, gap := range s.all {
		gapKey := Key(gap.Path)
		if files.Within(gapKey, key) || files.Within(key, gapKey) && matters(gap, namesOf(gap.Path)[depth:]) {
			found = append(found, gap)
		}
	}
	return found
}

func namesOf(path string) []string {
	return strings.FieldsFunc(path, func(char rune) bool { return char == filepath.Separator })
}

// Refuse returns the first few causes as an error, or nil if there are no gaps.
func Refuse(found ...[]Gap) error {
	all := slices.Concat(found...)
	slices.SortFunc(all, func(a, b Gap) int { return strings.Compare(a.Cause.File, b.Cause.File) })
	all = slices.CompactFunc(all, func(a, b Gap) bool { return a.Cause.File == b.Cause.File })
	var causes problem.List
	for _, gap := range all[:min(len(all), problem.MaxListed)] {
		causes = append(causes, gap.Cause)
	}
	if more := len(all) - len(causes); more > 0 {
		causes = append(causes, problem.In("", "%s not checked out", problem.Count(more, "more path is", "more paths are")))
	}
	return causes.Err()
}

// Resolve follows the links in absolute paths. Unlike [files.RealPath], it follows one that leads nowhere too.
func Resolve(paths ...string) []string {
	const maxLinks = 40
	known := map[string]string{}
	var resolve func(path string, links int) string
	resolve = func(path string, links int) string {
		if resolved, has := known[path]; has {
			return resolved
		}
		if filepath.Dir(path) == path || links > maxLinks {
			return path
		}
		parent := resolve(filepath.Dir(path), links)
		resolved := filepath.Join(parent, filepath.Base(path))
		if target, err := os.Readlink(resolved); err == nil {
			if !filepath.IsAbs(target) {
				target = filepath.Join(parent, target)
			}
			resolved = resolve(filepath.Clean(target), links+1)
		}
		known[path] = resolved
		return resolved
	}
	resolved := make([]string, len(paths))
	for i, path := range paths {
		resolved[i] = resolve(path, 0)
	}
	return resolved
}
