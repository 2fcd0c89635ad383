package report

import (
	"path/filepath"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint"
	"fleetgen/internal/inspect/lint/rulenames"
)

// LintJSON is the JSON that docs/lint.md describes.
type LintJSON struct {
	Leaves   int               `json:"leaves"`
	Findings []lintFindingJSON `json:"findings"`
}

type lintFindingJSON struct {
	Rule     problem.Rule       `json:"rule"`
	Severity rulenames.Severity `json:"severity"`
	File     string             `json:"file"`
	Line     int                `json:"line,omitempty"`
	Message  string             `json:"message"`
	Remedy   string             `json:"remedy"`
	Similar  []string           `json:"similar,omitempty"`
	Leaves   []string           `json:"leaves"`
}

// NewLintJSON lists every finding and every leaf, however many.
func NewLintJSON(result lint.Result) LintJSON {
	document := LintJSON{Leaves: result.Leaves, Findings: make([]lintFindingJSON, len(result.Findings))}
	for i, finding := range result.Findings {
		document.Findings[i] = lintFindingJSON{
			Rule:     finding.Rule,
			Severity: rulenames.SeverityOf(finding.Rule),
			File:     filepath.ToSlash(problem.Path(finding.File)),
			Line:     finding.Line,
			Message:  finding.Message,
			Remedy:   finding.Hint,
			Similar:  finding.Similar,
			Leaves:   append([]string{}, finding.Leaves...), // never null
		}
	}
	return document
}
