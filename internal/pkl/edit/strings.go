package edit

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// endOfInput is the character at which Pkl's lexer can stop reading. It is harmless within a string.
const endOfInput = '\u7fff'

// placeholder marks an interpolation in a string's text. UTF-8 never uses this byte, so data cannot hold it.
const placeholder = "\xff"

var shortEscapes = map[rune]string{'\n': "n", '\r': "r", '\t': "t"}

// Quote spells text as a string in plain quotes, for generated code. [String] is easier on a human reader.
func Quote(text string) string {
	e := escaper{quotes: true, numeric: true}
	return `"` + e.escape(text) + `"`
}

// escaper writes the inside of one string literal.
type escaper struct {
	pounds         string   // of the delimiter; with any, a backslash needs no escape
	quotes         bool     // escape quotes too
	numeric        bool     // write \u{a} and not \n, and escape endOfInput too
	interpolations []string // the code for the placeholders that are yet to come
}

func (e *escaper) escape(text string) string {
	var out strings.Builder
	escape := `\` + e.pounds
	for i, r := range text {
		switch {
		case r == utf8.RuneError && text[i:i+1] == placeholder && len(e.interpolations) > 0:
			out.WriteString(escape + "(" + e.interpolations[0] + ")")
			e.interpolations = e.interpolations[1:]
		case r == '\\' && e.pounds == "", r == '"' && e.quotes:
			out.WriteString(escape + string(r))
		case unicode.IsPrint(r) && (r != endOfInput || !e.numeric):
			out.WriteRune(r)
		case shortEscapes[r] != "" && !e.numeric:
			out.WriteString(escape + shortEscapes[r])
		default:
			fmt.Fprintf(&out, "%su{%x}", escape, r)
		}
	}
	return out.String()
}

// oneLineString uses a delimiter such as #"..."# where that spares escapes.
func oneLineString(text string, interpolations []string) string {
	e := escaper{interpolations: interpolations}
	// After pounds, a quote at the start could open a multi-line string.
	if strings.ContainsAny(text, `"\`) && text[0] != '"' {
		e.pounds = poundsFor(text)
	}
	e.quotes = e.pounds == ""
	return e.pounds + `"` + e.escape(text) + `"` + e.pounds
}

// multiLineString starts every line but the first with indent.
func multiLineString(text string, interpolations []string, indent string) string {
	e := escaper{interpolations: interpolations}
	if strings.Contains(text, `\`) || strings.Contains(text, `"""`) {
		e.pounds = poundsFor(text)
	}
	var out strings.Builder
	out.WriteString(e.pounds + `"""` + "\n")
	for line := range strings.SplitSeq(text, "\n") {
		line = e.escape(line)
		// Editors strip a space at the end of a line.
		if rest, spaced := strings.CutSuffix(line, " "); spaced {
			line = rest + `\` + e.pounds + "u{20}"
		}
		if line != "" {
			out.WriteString(indent + line)
		}
		out.WriteString("\n")
	}
	return out.String() + indent + `"""` + e.pounds
}

// poundsFor returns a delimiter under which the quotes and backslashes of text mean nothing.
func poundsFor(text string) string {
	pounds := "#"
	for strings.Contains(text, `"`+pounds) || strings.Contains(text, `\`+pounds) {
		pounds += "#"
	}
	return pounds
}
