package syntax

import (
	"fmt"
	"slices"
	"strings"
)

const nestingLimit = 500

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

func codeTokens(source string) []code {
	operators := []string{"...?", "...", "?.", "??", "!!", "==", "!=", "<=", ">=", "&&", "||", "|>", "->", "**", "~/", "[["}
	var tokens []code
	lexer := NewLexer(source)
	for end, doc, semicolon := 0, -1, false; ; {
		token := lexer.Next()
		if doc < 0 && (token.Kind != Comment && token.Text != ";" || strings.HasPrefix(token.Text, "///")) {
			doc = token.Offset
		}
		semicolon = semicolon || token.Text == ";"
		if token.Kind == Comment || token.Text == ";" {
			continue
		}
		if token.Kind == Symbol {
			for _, operator := range operators {
				if operator[0] == token.Text[0] && lexer.accept(operator[1:]) {
					token.Text = operator
					break
				}
			}
		}
		tokens = append(tokens, code{token, doc, semicolon || strings.Contains(source[end:token.Offset], "\n")})
		if token.Kind == End {
			return tokens
		}
		end, doc, semicolon = lexer.offset, -1, false
	}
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
		p.next, p.end = p.next+1, token.Offset+len(token.Text)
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
	if token := p.peek(0); p.err == nil {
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
	if p.depth++; p.depth > nestingLimit {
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
		if item(); !p.accept(",") {
			break
		}
	}
	p.expect(closing)
}
