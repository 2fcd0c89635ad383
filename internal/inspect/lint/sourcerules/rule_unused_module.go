package sourcerules

import (
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/syntax"
)

// unused finds the layers and libraries that no leaf loads. They belong to no selection but the whole fleet.
func (s *moduleSet) unused() (findings []problem.Finding) {
	if s.untracked || !s.input.Fleet.Selection.All() || len(s.input.Fleet.Tree.Leaves) == 0 {
		return nil
	}
	for _, m := range s.modules {
		if len(m.users) > 0 || m.asData {
			continue
		}
		// Tests and other tools' settings are run on their own.
		header, err := syntax.ReadHeader(m.path)
		if err != nil || strings.HasPrefix(header.Parent, "pkl:") {
			continue
		}
		remedy := "Import it where it is needed, or delete it."
		if slices.Contains(s.input.Fleet.Tree.Roots, filepath.Base(m.path)) {
			remedy = "Add a leaf below it that says `amends \"...\"`, or delete it."
		}
		line := max(header.Line, 1)
		findings = append(findings, m.finding(rulenames.UnusedModule, line, "no leaf uses this module", remedy))
	}
	return findings
}
