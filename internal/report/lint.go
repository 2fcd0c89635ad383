package report

import (
	"fmt"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint"
	"fleetgen/internal/inspect/lint/rulenames"
)

const maxSimilar = 3

// Lint formats findings for people. It shows no source lines: one could hold a secret.
func (s Style) Lint(result lint.Result) string {
	var text strings.Builder
	for _, finding := range result.Findings {
		shown := finding.Problem
		shown.Message = fmt.Sprintf("%s: %s [%s]", rulenames.SeverityOf(finding.Rule), finding.Message, finding.Rule)
		shown.Hint = lintDetails(finding)
		text.WriteString(s.Errors(problem.List{shown}))
	}
	return text.String()
}

// LintRules is the table of rules, for the command's help.
func LintRules() string {
	var table strings.Builder
	for _, entry := range rulenames.Entries {
		fmt.Fprintf(&table, "  %-19s %-8s %s\n", entry.Rule, entry.Severity, entry.Summary)
	}
	return table.String()
}

// LintSummary counts the findings by severity.
func LintSummary(result lint.Result) string {
	var counts []string
	for _, severity := range []rulenames.Severity{rulenames.Error, rulenames.Warning, rulenames.Notice} {
		count := 0
		for _, finding := range result.Findings {
			if rulenames.SeverityOf(finding.Rule) == severity {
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
	return fmt.Sprintf("%s: %s", problem.Count(result.Leaves, "leaf", "leaves"), strings.Join(counts, ", "))
}

func lintDetails(finding problem.Finding) string {
	lines := []string{finding.Hint}
	for _, message := range finding.Similar[:min(len(finding.Similar), maxSimilar)] {
		lines = append(lines, "also: "+Plain(message))
	}
	if more := len(finding.Similar) - maxSimilar; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more from this line", more))
	}
	return strings.Join(lines, "\n")
}
