package edit

import (
	"strings"
	"unicode"
)

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Comment writes text as `//` lines. Blank text gives no line.
func Comment(text string) string { return comment("//", text) }

// DocComment writes text as `///` lines. Blank text gives no line.
func DocComment(text string) string { return comment("///", text) }

func comment(marker, text string) string {
	var lines strings.Builder
	for line := range strings.Lines(lineBreaks.Replace(strings.TrimSpace(text))) {
		lines.WriteString(strings.TrimSpace(marker+" "+strings.Map(visible, line)) + "\n")
	}
	return lines.String()
}

// visible blanks what could end a comment early, in Pkl or in the eyes of a reviewer.
func visible(r rune) rune {
	if r == endOfInput || r != '\t' && !unicode.IsPrint(r) {
		return ' '
	}
	return r
}
