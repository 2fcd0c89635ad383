package syntax

import (
	"fmt"
	"slices"
	"strings"
)

// maxNesting bounds recursion and rescanning. Pkl's own parser overflows its stack sooner.
const maxNesting = 500

// SyntaxError is source that Parse does not understand. Pkl may yet accept it.
type SyntaxError struct {
	Line    int
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Parse returns the members of a module, or a [*SyntaxError]. It does not look inside strings,
// and accepts some source that Pkl refuses.
func Parse(source string) ([]Member, error) {
	p := &parser{tokens: codeTokens(source)}
	var members []Member
	for p.peek(0).Kind != End {
		if member, found := p.moduleMember(); found {
			members = append(members, member)
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	return members, nil
}

// code is a token, or a run of symbols that is one operator.
type code struct {
	Token
	start    int  // of its doc comment, or of itself
	detached bool // a line break or semicolon comes before it
}

// longOperators are those of several symbols. One comes before any that it starts with.
var longOperators = []string{
	"...?", "...", "?.", "??", "!!", "==", "!=", "<=", ">=", "&&", "||", "|>", "->", "**", "~/", "[[",
}

func codeTokens(source string) []code {
	var tokens []code
	lexer := NewLexer(source)
	for {
		token := lexer.nextParserToken()
		tokens = append(tokens, token)
		if token.Kind == End {
			return tokens
		}
	}
}

// nextParserToken passes over comments and semicolons, and notes what they mean for the token after them.
func (l *Lexer) nextParserToken() code {
	previousEnd := l.offset
	docStart := -1
	semicolon := false
	token := l.Next()
	for token.Kind == Comment || token.Text == ";" {
		if docStart < 0 && strings.HasPrefix(token.Text, "///") {
			docStart = token.Offset
		}
		semicolon = semicolon || token.Text == ";"
		token = l.Next()
	}
	if docStart < 0 {
		docStart = token.Offset
	}
	if token.Kind == Symbol {
		for _, operator := range longOperators {
			if operator[0] == token.Text[0] && l.accept(operator[1:]) {
				token.Text = operator
				break
			}
		}
	}
	lineBreak := strings.Contains(l.source[previousEnd:token.Offset], "\n")
	return code{Token: token, start: docStart, detached: semicolon || lineBreak}
}

// parser sees only End after its first error, so that every loop stops.
type parser struct {
	tokens []code
	next   int
	end    int // of the last token taken
	depth  int
	err    *SyntaxError
}

func (p *parser) peek(ahead int) code { return p.tokens[min(p.next+ahead, len(p.tokens)-1)] }

func (p *parser) take() code {
	token := p.peek(0)
	if token.Kind != End {
		p.next++
		p.end = token.Offset + len(token.Text)
	}
	return token
}

func (p *parser) at(texts ...string) bool { return slices.Contains(texts, p.peek(0).Text) }

// continues reports whether text comes next, on the same line.
func (p *parser) continues(text string) bool { return p.at(text) && !p.peek(0).detached }

func (p *parser) accept(texts ...string) bool {
	found := p.at(texts...)
	if found {
		p.take()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.fail("`" + text + "`")
	}
}

func (p *parser) expectKind(kind Kind, what string) code {
	if p.peek(0).Kind != kind {
		p.fail(what)
	}
	return p.take()
}

func (p *parser) fail(wanted string) {
	if p.err == nil {
		token := p.peek(0)
		found := fmt.Sprintf("%.30q", token.Text)
		if token.Kind == End {
			found = "the end of the file"
		}
		p.err = &SyntaxError{token.Line, "expected " + wanted + ", found " + found}
	}
	p.next = len(p.tokens) - 1
}

// spanOf returns the span of what parse takes. All recursion passes through it.
func (p *parser) spanOf(parse func()) Span {
	start := p.peek(0).Offset
	p.depth++
	if p.depth > maxNesting {
		p.fail("less nesting")
	} else {
		parse()
	}
	p.depth--
	return Span{start, max(start, p.end)}
}

// list parses items between commas, up to and with closing.
func (p *parser) list(closing string, item func()) {
	for !p.at(closing) {
		item()
		if !p.accept(",") {
			break
		}
	}
	p.expect(closing)
}
