package report

import (
	"path/filepath"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint"
)

// LintJSON is the JSON that docs/lint.md describes.
type LintJSON struct {
	Leaves    int               `json:"leaves"`
	Findings  []lintFindingJSON `json:"findings"`
	Unchecked []uncheckedJSON   `json:"unchecked,omitempty"`
}

type uncheckedJSON struct {
	Rule    problem.Rule `json:"rule"`
	Subject string       `json:"subject"`
	Reason  string       `json:"reason"`
	Objects int          `json:"objects"`
	Leaves  []string     `json:"leaves"`
}

type relatedJSON struct {
	File string `json:"file"`
	Line int    `json:"line"`
	What string `json:"what"`
}

type lintFindingJSON struct {
	Rule     problem.Rule     `json:"rule"`
	Severity problem.Severity `json:"severity"`
	File     string           `json:"file"`
	Line     int              `json:"line,omitempty"`
	Message  string           `json:"message"`
	Remedy   string           `json:"remedy"`
	Related  *relatedJSON     `json:"related,omitempty"`
	Similar  []string         `json:"similar,omitempty"`
	Leaves   []string         `json:"leaves"`
}

// NewLintJSON lists every finding and every leaf, however many.
func NewLintJSON(result lint.Result) LintJSON {
	return LintJSON{result.Leaves, findingsForJSON(result.Findings), uncheckedForJSON(result.Unchecked)}
}

func uncheckedForJSON(unchecked []lint.Unchecked) (list []uncheckedJSON) {
	for _, each := range unchecked {
		list = append(list, uncheckedJSON(each))
	}
	return list
}

func findingsForJSON(findings []problem.Finding) []lintFindingJSON {
	list := make([]lintFindingJSON, len(findings))
	for i, finding := range findings {
		list[i] = lintFindingJSON{
			Rule:     finding.Rule,
			Severity: finding.Severity,
			File:     filepath.ToSlash(problem.Path(finding.File)),
			Line:     finding.Line,
			Message:  finding.Message,
			Remedy:   finding.Hint,
			Similar:  finding.Similar,
			Leaves:   append([]string{}, finding.Leaves...), // never null
		}
		if related := finding.Related; related.File != "" {
			list[i].Related = &relatedJSON{filepath.ToSlash(problem.Path(related.File)), related.Line, related.What}
		}
	}
	return list
}
