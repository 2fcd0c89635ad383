package edit

import (
	"slices"
	"strings"

	"fleetgen/internal/pkl/syntax"
)

const (
	spaces        = " \t"
	separators    = spaces + ";"
	byteOrderMark = "\uFEFF"
)

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// lineStart returns where the line that holds offset starts. A byte-order mark is on no line.
func lineStart(source string, offset int) int {
	start := strings.LastIndexByte(source[:offset], '\n') + 1
	if start == 0 && strings.HasPrefix(source[:offset], byteOrderMark) {
		return len(byteOrderMark)
	}
	return start
}

// restOfLine includes the line break.
func restOfLine(source string, offset int) string {
	rest := source[offset:]
	if i := strings.IndexByte(rest, '\n'); i >= 0 {
		return rest[:i+1]
	}
	return rest
}

// indentAt returns the indentation of the line that holds offset.
func indentAt(source string, offset int) string {
	line := source[lineStart(source, offset):]
	return line[:len(line)-len(strings.TrimLeft(line, spaces))]
}

func startsLine(source string, offset int) bool {
	return isBlank(source[lineStart(source, offset):offset])
}

// endsLine reports whether at most a line comment follows offset.
func endsLine(source string, offset int) bool {
	rest := strings.TrimSpace(restOfLine(source, offset))
	return rest == "" || strings.HasPrefix(rest, "//")
}

// separates reports whether the text between two members has a line break, or a semicolon outside its comments.
func separates(gap string) bool {
	isSemicolon := func(token syntax.Token) bool { return token.Text == ";" }
	return strings.Contains(gap, "\n") || slices.ContainsFunc(syntax.Tokens(gap), isSemicolon)
}

// blankLineAfter returns the line breaks that make source end in a blank line, unless it is empty.
func blankLineAfter(source string) string {
	source = strings.TrimPrefix(source, byteOrderMark)
	if source == "" {
		return ""
	}
	trailing := source[len(strings.TrimRight(source, spaces+"\r\n")):]
	return strings.Repeat("\n", max(0, 2-strings.Count(trailing, "\n")))
}

// indentLevel returns the indentation of the first member that is indented within one of the module's own.
func indentLevel(source string, members []syntax.Member) string {
	for _, member := range members {
		for _, body := range member.Bodies {
			if len(body.Members) == 0 || !startsLine(source, body.Members[0].Start) {
				continue
			}
			level := strings.TrimPrefix(indentAt(source, body.Members[0].Start), indentAt(source, body.Start))
			if level != "" {
				return level
			}
		}
	}
	return defaultIndent
}
