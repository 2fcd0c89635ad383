package report

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint"
	"fleetgen/internal/inspect/lint/rulenames"
)

var codeQualitySeverity = map[problem.Severity]string{
	rulenames.Error:   "critical",
	rulenames.Warning: "minor",
	rulenames.Notice:  "info",
}

// CodeQualityIssue is an entry of GitLab's Code Quality report.
type CodeQualityIssue struct {
	Description string       `json:"description"`
	CheckName   problem.Rule `json:"check_name"`
	Fingerprint string       `json:"fingerprint"`
	Severity    string       `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// LintGitLab is the Code Quality report. A fingerprint leaves out the line, so a finding that moves is not a new one.
func LintGitLab(result lint.Result) []CodeQualityIssue {
	issues := make([]CodeQualityIssue, len(result.Findings))
	seen := map[string]int{} // GitLab shows one issue for each fingerprint
	for i, finding := range result.Findings {
		issue := &issues[i]
		finding.Similar = nil
		issue.Description = strings.TrimSpace(finding.Message + ". " + lintDetails(finding))
		issue.CheckName = finding.Rule
		issue.Severity = codeQualitySeverity[finding.Severity]
		issue.Location.Path = pathInRepository(result, finding)
		issue.Location.Lines.Begin = max(finding.Line, 1)
		identity := fmt.Sprintf("%s %q %q", finding.Rule, issue.Location.Path, finding.Message)
		seen[identity]++
		issue.Fingerprint = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, identity, seen[identity])))
	}
	return issues
}
