// Package report formats results and problems for people and programs.
package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Style says whether text may be coloured.
type Style struct{ Color bool }

func (s Style) paint(code, text string) string {
	if !s.Color || text == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

func (s Style) bold(text string) string   { return s.paint("1", text) }
func (s Style) faint(text string) string  { return s.paint("2", text) }
func (s Style) yellow(text string) string { return s.paint("33", text) }

// Plain makes one line of users' text safe for a terminal: what would move the cursor,
// set a colour or reorder the line is spelt out.
func Plain(text string) string {
	var plain strings.Builder
	for _, r := range strings.ToValidUTF8(text, string(utf8.RuneError)) {
		if r != '\t' && (unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)) {
			plain.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

// clip shortens a line to at most width characters.
func clip(text string, width int) string {
	if utf8.RuneCountInString(text) <= width {
		return text
	}
	return string([]rune(text)[:width-1]) + "…"
}
