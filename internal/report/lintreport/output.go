// Package lintreport writes lint's findings for people, for programs and for GitHub.
package lintreport

import (
	"fmt"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint"
	"fleetgen/internal/report"
)

const mostSimilar = 3

// Text shows no source lines: one could hold a secret.
func Text(style report.Style, findings []lint.Finding) string {
	var text strings.Builder
	for _, finding := range findings {
		text.WriteString(style.Errors(problem.List{{
			File: finding.File, Line: finding.Line, Leaves: leafNames(finding), Hint: details(finding),
			Message: fmt.Sprintf("%s: %s [%s]", finding.Severity(), finding.Message, finding.Rule),
		}}))
	}
	return text.String()
}

// Summary counts the findings by severity.
func Summary(findings []lint.Finding, leaves int) string {
	var counts []string
	for _, severity := range []lint.Severity{lint.Error, lint.Warning, lint.Notice} {
		count := 0
		for _, finding := range findings {
			if finding.Severity() == severity {
				count++
			}
		}
		if count > 0 {
			counts = append(counts, problem.Count(count, string(severity), string(severity)+"s"))
		}
	}
	if len(counts) == 0 {
		counts = []string{"no findings"}
	}
	return fmt.Sprintf("%s: %s", problem.Count(leaves, "leaf", "leaves"), strings.Join(counts, ", "))
}

func details(finding lint.Finding) string {
	lines := []string{finding.Remedy}
	for _, message := range finding.Similar[:min(len(finding.Similar), mostSimilar)] {
		lines = append(lines, "also: "+report.Plain(message))
	}
	if more := len(finding.Similar) - mostSimilar; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more from this line", more))
	}
	return strings.Join(lines, "\n")
}

func leafNames(finding lint.Finding) []string {
	names := make([]string, len(finding.Leaves))
	for i, id := range finding.Leaves {
		names[i] = id.String()
	}
	return names
}
