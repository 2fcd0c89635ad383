package deps

import (
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/files"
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

func (s *Snapshot) resolve(from string, request Request) (resolution, error) {
	switch target := ParseTarget(request.Target); {
	case target.Form == Remote:
		return resolution{}, checkFixed(target.Scheme, request.Target)
	case target.Form == Dependency: // the project's digest covers those
		return resolution{}, nil
	case target.Scheme == "file" && (!filepath.IsAbs(target.Path) || strings.ContainsAny(target.Path, "?#")):
		return resolution{}, errUntracked
	case request.Target == "" || strings.ContainsAny(target.Path, `%\`): // Pkl may take these for escapes
		return resolution{}, errUntracked
	case target.Form == Upwards && request.Glob: // Pkl refuses it
		return resolution{}, errUntracked
	case target.Form == Upwards:
		return s.searchUpwards(from, target)
	case request.Glob:
		return s.expand(filepath.Dir(from), target.Path)
	default:
		return s.single(beside(filepath.Dir(from), target.Path))
	}
}

// searchUpwards follows `...`. The name of what it finds is in the digest, so a new layer in between changes that.
func (s *Snapshot) searchUpwards(from string, target Target) (resolution, error) {
	for candidate := range target.Candidates(from) {
		if !files.Within(s.options.Root, candidate) {
			break
		}
		if found, err := s.single(candidate); err != nil || len(found.files) > 0 {
			return found, err
		}
	}
	return resolution{}, errUntracked // Pkl goes on above the root
}

// checkFixed accepts what cannot change unless the settings, the project or Pkl's version does.
func checkFixed(scheme, target string) error {
	if slices.Contains([]string{"pkl:platform", "pkl:Benchmark", "pkl:analyze"}, target) ||
		!slices.Contains([]string{"pkl", "prop", "env", "package", "projectpackage"}, scheme) {
		return errUntracked
	}
	return nil
}

func (s *Snapshot) single(path string) (resolution, error) {
	digest, err := s.file(path)
	if err != nil || digest == (Digest{}) {
		return resolution{}, err
	}
	return resolution{digest: cache.KeyOf(s.name(path), string(digest[:])), files: []string{path}}, nil
}
