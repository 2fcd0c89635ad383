package syntax

import "strings"

// Header is what a module says about its parent.
type Header struct {
	Keyword string // "amends" or "extends"; empty if the module names no parent
	Parent  string // the parent's URI, as written
	Line    int    // of the clause, or of what stands in its place; 0 if the module is blank
	Source  string // the text of Line
	Open    bool   // the module is declared open or abstract
}

// Blank reports whether the module holds nothing but space and comments.
func (h Header) Blank() bool { return h.Line == 0 }

// parseHeader also reports whether it stopped before the last line of source, so that more text
// could not change the result.
func parseHeader(source string) (header Header, settled bool) {
	code := cursor{lexer: NewLexer(source)}
	code.advance()
	first := code.token
	for code.accept("@") {
		code.skipName()
		code.skipBraces()
	}
	open := code.accept("open") || code.accept("abstract")
	if code.accept("module") {
		header.Open = open
		code.skipName()
	}
	clause := code.token
	if code.accept("amends") || code.accept("extends") {
		if parent, ok := code.token.Constant(); ok {
			header.Keyword = clause.Text
			header.Parent = parent
		}
	}
	if clause.Kind == End {
		clause = first
	}
	if clause.Kind != End {
		header.Line = clause.Line
		header.Source = lineAt(source, clause.Offset)
	}
	return header, strings.Contains(code.lexer.rest(), "\n")
}

func lineAt(source string, offset int) string {
	line, _, _ := strings.Cut(source[strings.LastIndexByte(source[:offset], '\n')+1:], "\n")
	// Cloned, so that a header does not keep its whole file in memory.
	return strings.Clone(strings.TrimPrefix(strings.TrimSuffix(line, "\r"), byteOrderMark))
}

// cursor steps through the tokens that carry meaning.
type cursor struct {
	lexer *Lexer
	token Token
}

func (c *cursor) advance() {
	c.token = c.lexer.Next()
	for c.token.Kind == Comment || c.token.Text == ";" {
		c.token = c.lexer.Next()
	}
}

func (c *cursor) accept(text string) bool {
	found := c.token.Text == text
	if found {
		c.advance()
	}
	return found
}

func (c *cursor) skipName() {
	for c.token.Kind == Word {
		c.advance()
		if !c.accept(".") {
			return
		}
	}
}

func (c *cursor) skipBraces() {
	if !c.accept("{") {
		return
	}
	for depth := 1; depth > 0 && c.token.Kind != End; c.advance() {
		switch c.token.Text {
		case "{":
			depth++
		case "}":
			depth--
		}
	}
}
