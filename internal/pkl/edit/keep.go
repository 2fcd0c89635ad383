package edit

import (
	"slices"
	"strings"

	"fleetgen/internal/pkl/syntax"
)

// Of lint's directives, only ignoreDirective depends on its place; the others hold for the whole module.
const (
	anyDirective    = "lint:"
	ignoreDirective = "lint:ignore"
)

func isDirective(comment syntax.Token, prefix string) bool {
	return strings.HasPrefix(strings.TrimLeft(comment.Text, "/*"+spaces), prefix)
}

// outerTokens leaves out those within strings.
func outerTokens(source string) (tokens []syntax.Token) {
	lexer := syntax.NewLexer(source)
	for token := lexer.Next(); token.Kind != syntax.End; token = lexer.Next() {
		tokens = append(tokens, token)
	}
	return tokens
}

func holds(span syntax.Span, token syntax.Token) bool {
	return span.Start <= token.Offset && token.Offset < span.End
}

// keptComments returns the comments of a value that is to be replaced, as the text to put before the new value.
// An ignore directive goes with the code that it governs, unless that is the first line, which stays.
func (b body) keptComments(old syntax.Span, indent string) string {
	var kept strings.Builder
	for _, token := range outerTokens(old.In(b.source)) {
		switch {
		case token.Kind != syntax.Comment:
		case !strings.Contains(old.In(b.source)[:token.Offset], "\n"):
			kept.WriteString(" " + token.Text)
		case !isDirective(token, ignoreDirective):
			kept.WriteString("\n" + indent + token.Text)
		}
	}
	return kept.String()
}

// releasingComments prepares the removal of a member. It copies out the comments within that are to stay,
// and deletes the directives around it that would come to govern another member.
func (b body) releasingComments(index int) (edits []Edit) {
	member := b.members[index]
	tokens := outerTokens(b.source)
	var kept strings.Builder
	for i, token := range tokens {
		switch {
		case token.Kind != syntax.Comment:
		case !holds(member.Span, token):
			if isDirective(token, ignoreDirective) && b.governsOnly(tokens, i, member.Span) {
				edits = append(edits, b.deletingComment(token))
			}
		case isDirective(token, ignoreDirective), strings.HasPrefix(token.Text, "///"):
		case token.Offset < member.Key.Start, isDirective(token, anyDirective):
			kept.WriteString(token.Text + "\n" + indentAt(b.source, member.Start))
		}
	}
	return append(edits, b.writing(member.Start, member.Start, kept.String()))
}

// governsOnly reports whether all the code that the directive at tokens[index] governs lies within span.
func (b body) governsOnly(tokens []syntax.Token, index int, span syntax.Span) bool {
	at := syntax.Commented(b.source, tokens, index).Offset
	start := lineStart(b.source, at)
	end := at + len(restOfLine(b.source, at))
	return start < span.End && span.Start < end && !slices.ContainsFunc(tokens, func(token syntax.Token) bool {
		isOnLine := token.Offset < end && start < token.Offset+len(token.Text)
		return isOnLine && token.Kind != syntax.Comment && token.Text != ";" && !holds(span, token)
	})
}

func (b body) deletingComment(comment syntax.Token) Edit {
	end := comment.Offset + len(comment.Text)
	if rest := restOfLine(b.source, end); startsLine(b.source, comment.Offset) && isBlank(rest) {
		return replacement(lineStart(b.source, comment.Offset), end+len(rest), "")
	}
	return replacement(len(strings.TrimRight(b.source[:comment.Offset], spaces)), end, "")
}
