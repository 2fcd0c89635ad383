package syntax

import "strings"

// Reference is a place where a module asks for another module, or for a resource.
type Reference struct {
	Module   bool // amends, extends or import; else a read
	Glob     bool
	Target   string
	Computed bool // the target is no constant
	Line     int
	// Start and End enclose the argument of a read, in bytes.
	Start, End int
}

// References finds the references among a source's [Tokens].
func References(source string, tokens []Token) (references []Reference) {
	for _, token := range tokens {
		switch token.Text {
		case "amends", "extends", "import", "read":
			if reference, found := referenceAt(source, token); found {
				references = append(references, reference)
			}
		}
	}
	return references
}

func referenceAt(source string, keyword Token) (reference Reference, found bool) {
	lexer := &Lexer{source: source, offset: keyword.Offset + len(keyword.Text), counted: keyword.Offset}
	reference = Reference{Module: keyword.Text != "read", Glob: lexer.accept("*"), Line: keyword.Line}
	lexer.accept("?")
	argument := []Token{lexer.nextCode()}
	switch first := argument[0]; {
	case first.Text == "(":
		reference.Start = first.Offset + 1
		argument, found = lexer.untilClosed()
		if !found {
			return Reference{}, false
		}
		reference.End = lexer.offset - 1
	case first.Kind != String: // a class's `extends`
		return Reference{}, false
	}
	constant := false
	if len(argument) == 1 {
		reference.Target, constant = argument[0].Constant()
	}
	reference.Computed = !constant
	return reference, true
}

func (l *Lexer) nextCode() Token {
	for {
		if token := l.Next(); token.Kind != Comment {
			return token
		}
	}
}

// untilClosed returns the code up to the parenthesis that closes an open one.
func (l *Lexer) untilClosed() (inner []Token, closed bool) {
	for depth := 1; ; {
		token := l.nextCode()
		if token.Kind == Symbol {
			depth += strings.Count(token.Text, "(") - strings.Count(token.Text, ")")
		}
		if depth == 0 || token.Kind == End || depth > maxNesting {
			return inner, depth == 0
		}
		inner = append(inner, token)
	}
}
