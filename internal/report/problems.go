package report

import (
	"fmt"
	"strings"

	"fleetgen/internal/base/problem"
)

const (
	maxDetailedProblems = 20 // the rest get one line each
	maxNamedLeaves      = 12
	maxLineWidth        = 400
)

// Errors formats problems that stop a run.
func (s Style) Errors(problems problem.List) string { return s.problems("", problems) }

// Warnings formats problems that do not.
func (s Style) Warnings(problems problem.List) string {
	return s.problems(s.yellow("warning:")+" ", problems)
}

func (s Style) problems(label string, problems problem.List) string {
	var text strings.Builder
	for i, p := range problems {
		text.WriteString(label + s.bold(clip(Plain(p.Headline()), 4*maxLineWidth)))
		if i >= maxDetailedProblems {
			if len(p.Leaves) > 0 {
				text.WriteString(" (" + brokenLeaves(p.Leaves) + ")")
			}
			text.WriteString("\n")
			continue
		}
		text.WriteString("\n")
		if p.Source != "" {
			fmt.Fprintf(&text, "%s %s\n", s.faint(fmt.Sprintf("%4d |", p.Line)), clip(Plain(p.Source), maxLineWidth))
		}
		for line := range strings.Lines(strings.TrimSpace(p.Hint)) {
			fmt.Fprintf(&text, "  %s\n", clip(Plain(strings.TrimSuffix(line, "\n")), 4*maxLineWidth))
		}
		if len(p.Leaves) > 0 {
			fmt.Fprintf(&text, "  %s\n", brokenLeaves(p.Leaves))
		}
	}
	return text.String()
}

func brokenLeaves(leaves []string) string {
	if len(leaves) == 1 {
		return "in " + Plain(leaves[0])
	}
	return fmt.Sprintf("in %d leaves: %s", len(leaves), Plain(problem.Some(leaves, maxNamedLeaves)))
}
