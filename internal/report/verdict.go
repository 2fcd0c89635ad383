package report

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/review"
)

// Verdict names each file that is at fault, then sums up.
func (s Style) Verdict(v review.Verdict) string {
	if v.Clean() {
		return Plain(v.Subject+": "+v.IfClean) + "\n"
	}
	var text strings.Builder
	label := func(rule problem.Rule) string { return s.yellow(fmt.Sprintf("%-7s", rule)) + " " }
	dir := problem.Path(v.Dir)
	for _, finding := range v.Files {
		text.WriteString(label(finding.Rule) + Plain(filepath.Join(dir, finding.File)+": "+finding.Message) + "\n")
	}
	for _, cause := range v.Causes {
		text.WriteString(s.problems(label(cause.Rule), problem.List{cause.Problem}))
	}
	text.WriteString(s.bold(v.Subject+": "+countByRule(slices.Concat(v.Files, v.Causes))) + "\n")
	for _, remedy := range v.Remedies {
		text.WriteString(Plain(remedy) + "\n")
	}
	return text.String()
}

// countByRule is "2 stale, 1 missing", in the order in which the rules first appear.
func countByRule(findings []problem.Finding) string {
	var rules []problem.Rule
	counts := map[problem.Rule]int{}
	for _, finding := range findings {
		if counts[finding.Rule] == 0 {
			rules = append(rules, finding.Rule)
		}
		counts[finding.Rule]++
	}
	parts := make([]string, len(rules))
	for i, rule := range rules {
		parts[i] = fmt.Sprintf("%d %s", counts[rule], rule)
	}
	return strings.Join(parts, ", ")
}

// VerdictJSON is the documented form of a verdict.
type VerdictJSON struct {
	Version   int             `json:"version"`
	Clean     bool            `json:"clean"`
	Findings  []findingJSON   `json:"findings"`
	Unchecked []uncheckedJSON `json:"unchecked,omitempty"`
}

type findingJSON struct {
	File    string       `json:"file,omitempty"`
	Leaf    string       `json:"leaf,omitempty"`
	Fault   problem.Rule `json:"fault"`
	Message string       `json:"message"`
	Hint    string       `json:"hint,omitempty"`
	Leaves  []string     `json:"leaves,omitempty"`
}

// NewVerdictJSON returns a verdict for programs.
func NewVerdictJSON(v review.Verdict) VerdictJSON {
	findings := []findingJSON{}
	for _, finding := range v.Files {
		entry := findingJSON{File: finding.File, Fault: finding.Rule, Message: finding.Message}
		if len(finding.Leaves) > 0 {
			entry.Leaf = finding.Leaves[0]
		}
		findings = append(findings, entry)
	}
	for _, cause := range v.Causes {
		entry := findingJSON{Fault: cause.Rule, Message: cause.Headline(), Hint: cause.Hint, Leaves: cause.Leaves}
		findings = append(findings, entry)
	}
	unchecked := uncheckedForJSON(v.Lint.Unchecked)
	return VerdictJSON{Version: 1, Clean: len(findings) == 0, Findings: findings, Unchecked: unchecked}
}
