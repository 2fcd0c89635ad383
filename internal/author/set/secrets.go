package set

import (
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/sources"
)

// bordersOnSecret reports whether an edited member shares its line with one that may spell out a secret.
func (r *run) bordersOnSecret(edited []File) bool {
	var shared problem.List
	for _, file := range edited {
		if !sources.IsModule(file.Path) {
			continue
		}
		old := r.text(nil, file.Path)
		lines, kept := strings.Split(old, "\n"), strings.Split(r.text(r.proved.draft, file.Path), "\n")
		members := membersOf(old)
		for i := 1; i < len(members); i++ {
			if line := members[i].Line; line == members[i-1].Line && !slices.Contains(kept, lines[line-1]) {
				shared = append(shared, problem.Problem{File: file.Path, Line: line, Source: lines[line-1]})
			}
		}
	}
	return r.fleet.SecretLines()(shared)
}
