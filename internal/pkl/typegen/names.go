package typegen

import (
	"strings"
	"unicode"

	"fleetgen/internal/pkl/edit"
)

// builtInTypes are those that generated code names, and that a class must therefore not shadow.
var builtInTypes = []string{"Boolean", "Int", "Int32", "Listing", "Mapping", "Number", "String"}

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

// Quote is [edit.Quote].
func Quote(text string) string { return edit.Quote(text) }

// Identifier is [edit.Identifier], and empty for a name that cannot be written.
func Identifier(name string) string {
	spelled, _ := edit.Identifier(name)
	return spelled
}
