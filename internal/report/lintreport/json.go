package lintreport

import (
	"path/filepath"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint"
)

// Document is the JSON that docs/lint.md describes.
type Document struct {
	Leaves   int           `json:"leaves"`
	Findings []jsonFinding `json:"findings"`
}

type jsonFinding struct {
	Rule     lint.Rule     `json:"rule"`
	Severity lint.Severity `json:"severity"`
	File     string        `json:"file"`
	Line     int           `json:"line,omitempty"`
	Message  string        `json:"message"`
	Remedy   string        `json:"remedy"`
	Similar  []string      `json:"similar,omitempty"`
	Leaves   []string      `json:"leaves"`
}

// JSON lists every finding and every leaf, however many.
func JSON(findings []lint.Finding, leaves int) Document {
	document := Document{Leaves: leaves, Findings: make([]jsonFinding, len(findings))}
	for i, f := range findings {
		document.Findings[i] = jsonFinding{f.Rule, f.Severity(), filepath.ToSlash(problem.Path(f.File)), f.Line, f.Message, f.Remedy, f.Similar, leafNames(f)}
	}
	return document
}
