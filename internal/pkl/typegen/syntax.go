package typegen

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// keywords includes the words that Pkl reserves for later.
const keywords = `_ abstract amends as case class const delete else extends external false fixed for
function hidden if import in is let local module new nothing null open out outer override protected
read record super switch this throw trace true typealias unknown vararg when`

// builtInTypes are those that generated code names, and that a class must therefore not shadow.
const builtInTypes = "Boolean Int Int32 Listing Mapping Number String"

// endOfInput is the character at which Pkl's lexer stops reading.
const endOfInput = '\u7fff'

func isBuiltInType(name string) bool {
	return slices.Contains(strings.Fields(builtInTypes), name)
}

// isSpellable reports whether a property can have this name, in backticks if need be.
func isSpellable(name string) bool {
	return name != "" && !strings.ContainsAny(name, "`"+string(endOfInput)) && !strings.ContainsFunc(name, unicode.IsControl)
}

// Identifier spells a name in Pkl, in backticks if need be.
func Identifier(name string) string {
	isPlain := !strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !isAlphanumeric(r) })
	if isPlain && strings.IndexFunc(name, unicode.IsDigit) != 0 && !slices.Contains(strings.Fields(keywords), name) {
		return name
	}
	return "`" + name + "`"
}

func isAlphanumeric(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// upperCamel makes a class name, or the end of one, from any text.
func upperCamel(text string) string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isAlphanumeric(r) }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return name.String()
}

// Quote spells text as a Pkl string.
func Quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case !unicode.IsPrint(r) || r == endOfInput:
			fmt.Fprintf(&quoted, `\u{%x}`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}

func comment(marker, text string) string {
	var lines strings.Builder
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimSpace(text))
	for line := range strings.Lines(text) {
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
