package report

import (
	"fmt"
	"slices"
	"strconv"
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
		shown.Message = fmt.Sprintf("%s: %s [%s]", finding.Severity, finding.Message, finding.Rule)
		shown.Hint = lintDetails(finding)
		text.WriteString(s.Errors(problem.List{shown}))
	}
	return text.String() + Unchecked(result.Unchecked)
}

// Unchecked has a line for each thing that could not be judged.
func Unchecked(list []lint.Unchecked) string {
	var text strings.Builder
	for _, each := range list {
		objects := problem.Count(each.Objects, "object", "objects")
		text.WriteString(Linef("not checked: %s (%s): %s [%s]", each.Subject, objects, each.Reason, each.Rule))
	}
	return text.String()
}

// LintRules is the table of rules, for the command's help.
func LintRules() string {
	var table strings.Builder
	for _, entry := range rulenames.Entries {
		fmt.Fprintf(&table, "  %-23s %-8s %s\n", entry.Rule, entry.Severity, entry.Summary)
	}
	return table.String()
}

// LintSummary counts the findings by severity.
func LintSummary(result lint.Result) string {
	var counts []string
	for _, severity := range []problem.Severity{rulenames.Error, rulenames.Warning, rulenames.Notice} {
		count := 0
		for _, finding := range result.Findings {
			if finding.Severity == severity {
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
	summary := fmt.Sprintf("%s: %s", problem.Count(result.Leaves, "leaf", "leaves"), strings.Join(counts, ", "))
	var subjects []string
	for _, each := range result.Unchecked {
		if !slices.Contains(subjects, each.Subject) {
			subjects = append(subjects, each.Subject)
		}
	}
	if len(subjects) > 0 {
		summary += "; not checked: " + problem.Some(subjects, maxSimilar)
	}
	return summary
}

func lintDetails(finding problem.Finding) string {
	var lines []string
	if related := finding.Related; related.File != "" {
		at := problem.Path(related.File) + ":" + strconv.Itoa(related.Line)
		lines = append(lines, Plain(related.What+" at "+at))
	}
	if finding.Hint != "" {
		lines = append(lines, finding.Hint)
	}
	for _, message := range finding.Similar[:min(len(finding.Similar), maxSimilar)] {
		lines = append(lines, "also: "+Plain(message))
	}
	if more := len(finding.Similar) - maxSimilar; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more from this line", more))
	}
	return strings.Join(lines, "\n")
}
