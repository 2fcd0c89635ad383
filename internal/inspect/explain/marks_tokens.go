package explain

import (
	"slices"
	"strings"
	"unicode"

	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/syntax"
)

// within returns the tokens that start in a span, without comments.
func (m *marker) within(span syntax.Span) []syntax.Token {
	byOffset := func(token syntax.Token, offset int) int { return token.Offset - offset }
	start, _ := slices.BinarySearchFunc(m.tokens, span.Start, byOffset)
	end, _ := slices.BinarySearchFunc(m.tokens, span.End, byOffset)
	isComment := func(token syntax.Token) bool { return token.Kind == syntax.Comment }
	return slices.DeleteFunc(slices.Clone(m.tokens[start:end]), isComment)
}

// words are the names in a span, and its constant subscripts.
func (m *marker) words(span syntax.Span) (words []string) {
	tokens := m.within(span)
	for i, token := range tokens {
		isArgument := i > 0 && (tokens[i-1].Text == "[" || tokens[i-1].Text == "(")
		if token.Kind == syntax.Word {
			words = append(words, strings.Trim(token.Text, "`"))
		} else if text, constant := token.Constant(); constant && isArgument {
			words = append(words, text)
		}
	}
	return words
}

func literal(tokens []syntax.Token) (text string, isLiteral bool) {
	if len(tokens) != 1 {
		return "", false
	}
	text = tokens[0].Text
	if text == "true" || text == "false" || unicode.IsDigit(rune(text[0])) {
		return text, true
	}
	return tokens[0].Constant()
}

// beforeFieldOrType are the tokens after which a name is a field or a type, and so no imported module's value.
var beforeFieldOrType = []string{".", "new", "is", "as", ":"}

// refreshImports has a member read `library.name` from a fresh copy: Pkl would evaluate the library only once.
// A name in upper case is taken for a type.
func (m *marker) refreshImports(member *syntax.Member) {
	tokens := m.within(member.Value)
	bodies := slices.Concat(member.Bodies, member.Inner)
	for i := 0; i+2 < len(tokens); i++ {
		token := tokens[i]
		readsImport := slices.Contains(m.imports, token.Text) && tokens[i+1].Text == "." &&
			!unicode.IsUpper(rune(tokens[i+2].Text[0]))
		isFieldOrType := i > 0 && slices.Contains(beforeFieldOrType, tokens[i-1].Text)
		holdsToken := func(body syntax.Body) bool { return body.Start < token.Offset && token.Offset < body.End }
		if !readsImport || isFieldOrType || slices.ContainsFunc(bodies, holdsToken) {
			continue
		}
		span := syntax.Span{Start: token.Offset, End: token.Offset + len(token.Text)}
		m.edits = append(m.edits, edit.Edit{Span: span, Before: m.probe + ".fresh(", After: ")"})
	}
}
