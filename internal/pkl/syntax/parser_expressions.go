package syntax

import "slices"

// binaryOperators lacks the minus, which at the start of a line begins a new element.
var binaryOperators = []string{"+", "*", "/", "~/", "%", "**", "<", ">", "<=", ">=", "==", "!=", "&&", "||", "|>", "??"}

// uncallableWords end an expression even if a parenthesis follows.
var uncallableWords = []string{"true", "false", "null", "this", "outer", "module"}

// expression is what a member needs to know of one. Precedence does not change its extent.
type expression struct {
	Span
	parent     Span
	own, inner []Body
}

// enclose records that the object parsed so far is only a part of the expression.
func (e *expression) enclose(parts ...expression) {
	e.inner = append(e.inner, e.own...)
	e.own = nil
	e.parent = Span{}
	for _, part := range parts {
		e.inner = append(append(e.inner, part.inner...), part.own...)
	}
}

func (p *parser) expression() (e expression) {
	e.Span = p.spanOf(func() {
		p.operand(&e)
		for p.suffix(&e) {
			e.enclose()
		}
	})
	return e
}

// suffix parses one access, call, subscript, type test, or operator with its operand.
func (p *parser) suffix(e *expression) bool {
	switch {
	case p.accept("!!"):
	case p.at(".") && isDigits(p.peek(1)) && p.peek(0).Offset != p.end:
		return false // the next element, such as .5
	case p.accept(".", "?."):
		p.expectKind(Word, "a name")
		if p.continues("(") {
			p.arguments(e)
		}
	case p.continues("["):
		p.take()
		e.enclose(p.expression())
		p.expect("]")
	case p.accept("is", "as"):
		p.typ()
	case p.continues("-"), p.at(binaryOperators...):
		p.take()
		var right expression
		p.operand(&right)
		e.enclose(right)
	default:
		return false
	}
	return true
}

func (p *parser) operand(e *expression) {
	hasPrefix := false
	for p.accept("-", "!") {
		hasPrefix = true
	}
	p.primary(e)
	if hasPrefix {
		e.enclose()
	}
}

func (p *parser) primary(e *expression) {
	switch first := p.peek(0); {
	case p.accept("new"):
		if !p.at("{") {
			p.typ()
		}
		e.parent = Span{first.Offset, p.end}
		e.own = append([]Body{p.body()}, p.bodies()...)
	case p.accept("if"):
		p.arguments(e)
		e.enclose(p.expression())
		p.expect("else")
		e.enclose(p.expression())
	case p.accept("let"):
		p.expect("(")
		p.parameter()
		p.expect("=")
		e.enclose(p.expression())
		p.expect(")")
		e.enclose(p.expression())
	case p.accept("read", "import", "throw", "trace"):
		p.accept("*", "?")
		p.arguments(e)
	case p.atLambda():
		p.take()
		p.parameters(")")
		p.expect("->")
		e.enclose(p.expression())
	case p.accept("("):
		e.enclose(p.expression())
		p.expect(")")
		if p.at("{") {
			e.parent = Span{first.Offset, p.end}
			e.own = p.bodies()
		}
	case p.at(".") && isDigits(p.peek(1)):
		p.take()
		p.take()
	case first.Kind == String:
		p.take()
	case first.Kind == Word && !p.at("else", "for", "when", "in", "is", "as", "local", "function", "class"):
		p.take()
		if p.continues("(") && !isDigits(first) && !slices.Contains(uncallableWords, first.Text) {
			p.arguments(e)
		}
	default:
		p.fail("an expression")
	}
}

func isDigits(token code) bool {
	return token.Kind == Word && token.Text[0] >= '0' && token.Text[0] <= '9'
}

func (p *parser) atLambda() bool {
	after := p.peek(2).Text
	return p.at("(") && (p.peek(1).Text == ")" ||
		p.peek(1).Kind == Word && (after == "," || after == ":" || after == ")" && p.peek(3).Text == "->"))
}

func (p *parser) arguments(e *expression) {
	p.expect("(")
	p.list(")", func() { e.enclose(p.expression()) })
}
