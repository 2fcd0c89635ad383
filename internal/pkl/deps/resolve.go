package deps

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/base/cache"
)

// Request is the target of an import or a read, as the module spells it.
type Request struct {
	Target string
	Glob   bool
}

// resolution is what a request gives now.
type resolution struct {
	digest Digest
	files  []string // those that exist
}

var schemePattern = regexp.MustCompile(`^([\w+.-]+):`)

func (s *Snapshot) resolve(from string, request Request) (resolution, error) {
	target := request.Target
	if scheme := schemePattern.FindStringSubmatch(target); scheme != nil {
		if scheme[1] != "file" {
			return resolution{}, checkFixed(scheme[1], target)
		}
		target = strings.TrimPrefix(strings.TrimPrefix(target, "file:"), "//")
		if !filepath.IsAbs(target) || strings.ContainsAny(target, "?#") {
			return resolution{}, errUntracked
		}
	}
	switch {
	case strings.HasPrefix(target, "@"): // the project's digest covers its dependencies
		return resolution{}, nil
	case target == "" || strings.ContainsAny(target, `%\`): // Pkl may take these for escapes
		return resolution{}, errUntracked
	case request.Glob:
		return s.expand(filepath.Dir(from), target)
	case target == "..." || strings.HasPrefix(target, ".../"):
		return s.searchUpwards(from, strings.TrimPrefix(target[len("..."):], "/"))
	}
	return s.single(beside(filepath.Dir(from), target))
}

// checkFixed accepts what cannot change unless the settings, the project or Pkl's version does.
func checkFixed(scheme, target string) error {
	if slices.Contains([]string{"pkl:platform", "pkl:Benchmark", "pkl:analyze"}, target) ||
		!slices.Contains([]string{"pkl", "prop", "env", "package", "projectpackage"}, scheme) {
		return errUntracked
	}
	return nil
}

func beside(dir, target string) string {
	if filepath.IsAbs(target) {
		return filepath.Clean(target)
	}
	return filepath.Join(dir, target)
}

func (s *Snapshot) single(path string) (resolution, error) {
	digest, err := s.file(path)
	if err != nil || digest == (Digest{}) {
		return resolution{}, err
	}
	return resolution{digest: cache.KeyOf(s.name(path), string(digest[:])), files: []string{path}}, nil
}

// searchUpwards follows `...`. The name of what it finds is in the digest, so a new layer in between changes that.
func (s *Snapshot) searchUpwards(from, name string) (resolution, error) {
	if name == "" {
		name = filepath.Base(from)
	}
	for dir := filepath.Dir(from); dir != s.options.Root && dir != "/"; {
		dir = filepath.Dir(dir)
		if candidate := filepath.Join(dir, name); candidate != from {
			if found, err := s.single(candidate); err != nil || len(found.files) > 0 {
				return found, err
			}
		}
	}
	return resolution{}, errUntracked // Pkl goes on above the root
}
