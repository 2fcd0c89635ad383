package lint

import (
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
)

var mildestFirst = []problem.Severity{rulenames.Notice, rulenames.Warning, rulenames.Error}

// Reaches tells whether a finding has this severity or a graver one.
func (r Result) Reaches(severity problem.Severity) bool {
	return slices.ContainsFunc(r.Findings, func(finding problem.Finding) bool {
		return slices.Index(mildestFirst, finding.Severity) >= slices.Index(mildestFirst, severity)
	})
}
