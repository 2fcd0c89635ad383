package report

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"fleetgen/internal/author/change"
	"fleetgen/internal/base/problem"
)

// SourceDiff shows changes to the user's files as a unified diff.
func (s Style) SourceDiff(edits []change.Edited) string {
	var text strings.Builder
	for _, edited := range edits {
		from, to := problem.Path(edited.Path), problem.Path(edited.Path)
		if edited.Old == "" {
			from = "/dev/null"
		}
		if edited.New == "" {
			to = "/dev/null"
		}
		text.WriteString(s.bold("--- "+Plain(from)) + "\n" + s.bold("+++ "+Plain(to)) + "\n")
		if edited.Secret {
			text.WriteString("(secrets may be involved; --show-secrets shows the lines)\n")
			continue
		}
		_, hunks, _ := strings.Cut(udiff.Unified("a", "b", edited.Old, edited.New), "+++ b\n")
		for line := range strings.Lines(hunks) {
			shown := Plain(strings.TrimRight(line, "\r\n"))
			if code, signed := signColors[line[0]]; signed {
				shown = s.paint(code, shown)
			}
			text.WriteString(shown + "\n")
		}
	}
	return text.String()
}
