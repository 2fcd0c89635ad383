package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint"
)

const maxAnnotatedLeaves = 12

// The escapes of GitHub's workflow commands.
var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// LintGitHub writes a workflow command for each finding, with its file relative to the top of the repository.
func LintGitHub(result lint.Result) string {
	var text strings.Builder
	for _, finding := range result.Findings {
		properties := "file=" + escapeProperty.Replace(Style{}.Inert(Plain(pathInRepository(result, finding))))
		if finding.Line > 0 {
			properties += fmt.Sprintf(",line=%d", finding.Line)
		}
		message := strings.TrimSpace(Plain(finding.Message) + "\n" + lintDetails(finding))
		if len(finding.Leaves) > 0 {
			count := problem.Count(len(finding.Leaves), "leaf", "leaves")
			message += fmt.Sprintf("\nin %s: %s", count, problem.Some(finding.Leaves, maxAnnotatedLeaves))
		}
		message = Style{}.Inert(message)
		severity := finding.Severity
		fmt.Fprintf(&text, "::%s %s,title=%s::%s\n", severity, properties, finding.Rule, escapeMessage.Replace(message))
	}
	return text.String()
}

func pathInRepository(result lint.Result, finding problem.Finding) string {
	if relative, err := filepath.Rel(result.ProjectRoot, finding.File); err == nil {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(finding.File)
}
