package typegen

import (
	"strings"
	"unicode"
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
