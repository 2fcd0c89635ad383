package syntax

import (
	"slices"
	"testing"
)

func TestCommented(t *testing.T) {
	for source, want := range map[string]int{
		"a = 1 // c\nb = 2":            1,
		"a = 1\n\t// c\n\n// d\nb = 2": 5,
		"\uFEFF// c\r\nb = 2":          2,
		"/* c */ a = 1\nb = 2":         1,
		"a = 1\n// c\n":                2,
	} {
		tokens := Tokens(source)
		index := slices.IndexFunc(tokens, func(token Token) bool { return token.Kind == Comment })
		if got := Commented(source, tokens, index).Line; got != want {
			t.Errorf("%q: got line %d, want %d", source, got, want)
		}
	}
}
