package explain

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/syntax"
)

func (m *marker) within(span syntax.Span) []syntax.Token {
	at := func(offset int) int {
		index, _ := slices.BinarySearchFunc(m.tokens, offset, func(t syntax.Token, offset int) int { return t.Offset - offset })
		return index
	}
	return slices.DeleteFunc(slices.Clone(m.tokens[at(span.Start):at(span.End)]), func(t syntax.Token) bool { return t.Kind == syntax.Comment })
}

// words are the names in a span, and its constant subscripts.
func (m *marker) words(span syntax.Span) (words []string) {
	tokens := m.within(span)
	for i, token := range tokens {
		if token.Kind == syntax.Word {
			words = append(words, strings.Trim(token.Text, "`"))
		} else if text, constant := token.Constant(); constant && i > 0 && (tokens[i-1].Text == "[" || tokens[i-1].Text == "(") {
			words = append(words, text)
		}
	}
	return words
}

func literal(tokens []syntax.Token) (text string, isLiteral bool) {
	if len(tokens) != 1 {
		return "", false
	}
	if text = tokens[0].Text; text == "true" || text == "false" || unicode.IsDigit(rune(text[0])) {
		return text, true
	}
	return tokens[0].Constant()
}

// inside returns text in which the members of a class, or a function as a property, stand where they do
// in the source. Of an import it notes the name.
func (m *marker) inside(declaration *syntax.Member) string {
	tokens := m.within(declaration.Span)
	keyword := slices.IndexFunc(tokens, func(t syntax.Token) bool {
		return t.Line >= declaration.Line && slices.Contains([]string{"import", "class", "function", "typealias"}, t.Text)
	})
	if keyword < 0 {
		return ""
	}
	depth := 0
	for _, token := range tokens[keyword:] {
		switch kind := tokens[keyword].Text; {
		case kind == "import" && token.Kind == syntax.String:
			uri, _ := token.Constant()
			name := strings.TrimSuffix(path.Base(uri), ".pkl")
			if declaration.Named {
				name = declaration.Name
			}
			m.imports = append(m.imports, name)
		case token.Text == "(":
			depth++
		case token.Text == ")":
			depth--
		case depth == 0 && kind == "class" && token.Text == "{":
			return blank(m.source[:token.Offset+1]) + m.source[token.Offset+1:declaration.End-1]
		case depth == 0 && kind == "function" && token.Text == "=":
			return blank(m.source[:declaration.Start]) + "f" + blank(m.source[declaration.Start+1:token.Offset]) + m.source[token.Offset:declaration.End]
		}
	}
	return ""
}

func blank(text string) string {
	blanked := []byte(text)
	for i, b := range blanked {
		if b != '\n' {
			blanked[i] = ' '
		}
	}
	return string(blanked)
}

// refreshImports has a member read `library.name` from a fresh copy: Pkl would evaluate the library only once.
// A name in upper case is taken for a type.
func (m *marker) refreshImports(member *syntax.Member) {
	tokens := m.within(member.Value)
	bodies := slices.Concat(member.Bodies, member.Inner)
	for i := 0; i+2 < len(tokens); i++ {
		token := tokens[i]
		if !slices.Contains(m.imports, token.Text) || tokens[i+1].Text != "." || unicode.IsUpper(rune(tokens[i+2].Text[0])) ||
			i > 0 && slices.Contains([]string{".", "new", "is", "as", ":"}, tokens[i-1].Text) ||
			slices.ContainsFunc(bodies, func(body syntax.Body) bool { return body.Start < token.Offset && token.Offset < body.End }) {
			continue
		}
		span := syntax.Span{Start: token.Offset, End: token.Offset + len(token.Text)}
		m.edits = append(m.edits, edit.Edit{Span: span, Before: m.probe + ".fresh(", After: ")"})
	}
}
