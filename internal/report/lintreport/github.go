package lintreport

import (
	"fmt"
	"path/filepath"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint"
)

const mostNamedLeaves = 12

// GitHub writes a workflow command for each finding, with its file relative to the top of the repository.
func GitHub(findings []lint.Finding, top string) string {
	escapeMessage := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var text strings.Builder
	for _, finding := range findings {
		file := finding.File
		if relative, err := filepath.Rel(top, file); err == nil {
			file = relative
		}
		properties := "file=" + escapeProperty.Replace(filepath.ToSlash(file))
		if finding.Line > 0 {
			properties += fmt.Sprintf(",line=%d", finding.Line)
		}
		message := finding.Message + "\n" + details(finding)
		if names := leafNames(finding); len(names) > 0 {
			message += fmt.Sprintf("\nin %s: %s", problem.Count(len(names), "leaf", "leaves"), problem.Some(names, mostNamedLeaves))
		}
		fmt.Fprintf(&text, "::%s %s,title=%s::%s\n", finding.Severity(), properties, finding.Rule, escapeMessage.Replace(message))
	}
	return text.String()
}
