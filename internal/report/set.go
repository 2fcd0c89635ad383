package report

import (
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"fleetgen/internal/author/set"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/secret"
)

var sourceWord = regexp.MustCompile(`[A-Za-z][\w-]*`)

// Set shows the edits of `set`, and what they change in the render.
// It shows no lines around an edit, since those may hold secrets.
func (s Style) Set(result *set.Result, showSecrets bool) string {
	var text strings.Builder
	for _, file := range result.Files {
		heading := problem.Path(file.Path)
		if file.Old == "" {
			heading += " (new)"
		} else if file.New == "" {
			heading += " (removed)"
		}
		text.WriteString(s.bold(Plain(heading)) + "\n")
		lines := func(sign byte, source string) {
			for line := range strings.Lines(source) {
				line = strings.TrimRight(line, "\r\n")
				if !showSecrets && (result.Secret || slices.ContainsFunc(sourceWord.FindAllString(line, -1), hintsAtSecret)) {
					line = secret.Hidden
				}
				text.WriteString(s.paint(signColors[sign], strings.TrimRight(string(sign)+" "+Plain(line), " ")) + "\n")
			}
		}
		for _, edit := range udiff.Lines(file.Old, file.New) {
			lines('-', file.Old[edit.Start:edit.End])
			lines('+', edit.New)
		}
		text.WriteString("\n")
	}
	return text.String() + s.Diff(Comparison{
		Result:  result.Diff,
		Against: "the old sources",
		Remedy:  "`fleetgen diff` can show more",
	})
}

// hintsAtSecret is for a line that holds more than the field that was set.
func hintsAtSecret(word string) bool {
	return word == "secrets" || word == "stringData" || secret.IsPasswordKey(word)
}
