package deps

import (
	"encoding/json"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/cache"
)

// Dependencies digests a project's resolved dependencies: a package by its checksum, and a local project
// by all its files.
// It also returns the modules among those files, which the project's own modules are evaluated with.
func (s *Snapshot) Dependencies(projectDir string) (digest Digest, modules []string, err error) {
	data, resolved, err := s.read(filepath.Join(projectDir, "PklProject.deps.json"))
	if err != nil || resolved == (Digest{}) {
		return Digest{}, nil, err
	}
	var file struct {
		ResolvedDependencies map[string]struct{ Type, Path string }
	}
	if err := json.Unmarshal(data, &file); err != nil {
		return Digest{}, nil, err
	}
	parts := []string{string(resolved[:])}
	for _, name := range slices.Sorted(maps.Keys(file.ResolvedDependencies)) {
		dependency := file.ResolvedDependencies[name]
		if dependency.Type != "local" {
			continue
		}
		found, err := s.gather(beside(projectDir, dependency.Path), math.MaxInt, "")
		if err != nil {
			return Digest{}, nil, err
		}
		parts = append(parts, string(found.digest[:]))
		for _, path := range found.files {
			if strings.HasSuffix(path, ".pkl") {
				modules = append(modules, path)
			}
		}
	}
	return cache.KeyOf(parts...), modules, nil
}
