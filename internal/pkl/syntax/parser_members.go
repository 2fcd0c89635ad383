package syntax

import "strings"

// moduleMember parses a member of a module or class, or a clause of the header, which is none.
func (p *parser) moduleMember() (member Member, found bool) {
	member.Start = p.peek(0).start
	for p.accept("@") {
		if p.typ(); p.at("{") {
			p.body()
		}
	}
	p.modifiers(&member)
	switch {
	case p.accept("module"):
		p.qualifiedName()
		return member, false
	case p.accept("amends", "extends"):
		p.expectKind(String, "a module's URI")
		return member, false
	case p.at("import", "class", "typealias", "function"):
		p.declaration(&member)
	default:
		p.property(&member)
	}
	member.End = p.end
	return member, true
}

func (p *parser) modifiers(member *Member) {
	member.Line = p.peek(0).Line
	for p.at("local", "hidden", "fixed", "const", "open", "abstract", "external") {
		member.Modifiers = append(member.Modifiers, p.take().Text)
	}
}

func (p *parser) name(member *Member) {
	name := p.expectKind(Word, "a name")
	member.Name, member.Named = strings.Trim(name.Text, "`"), true
	member.Key = Span{name.Offset, p.end}
}

func (p *parser) declaration(member *Member) {
	member.Kind = Declaration
	keyword := p.take().Text
	if keyword == "import" {
		p.accept("*")
		if p.expectKind(String, "a module's URI"); p.accept("as") {
			p.name(member)
		}
		return
	}
	if p.name(member); p.accept("<") {
		p.list(">", func() { p.accept("in", "out"); p.qualifiedName() })
	}
	switch keyword {
	case "typealias":
		p.expect("=")
		p.typ()
	case "function":
		p.expect("(")
		p.list(")", p.parameter)
		if p.accept(":") {
			p.typ()
		}
		if p.accept("=") {
			p.expression()
		}
	default:
		if p.accept("extends") {
			p.typ()
		}
		if p.accept("{") {
			for !p.at("}", "") {
				p.spanOf(func() { p.moduleMember() })
			}
			p.expect("}")
		}
	}
}

func (p *parser) property(member *Member) {
	if p.name(member); p.accept(":") {
		if member.Type = p.typ(); !p.at("=") {
			return
		}
	}
	p.definition(member)
}

func (p *parser) definition(member *Member) {
	if p.accept("=") {
		p.value(member)
	} else if member.Bodies = p.bodies(); member.Bodies == nil {
		p.fail("`=` or `{`")
	}
}

func (p *parser) value(member *Member) {
	value := p.expression()
	member.Value, member.Parent, member.Bodies, member.Inner = value.Span, value.parent, value.own, value.inner
}

func (p *parser) bodies() (bodies []Body) {
	for p.at("{") {
		bodies = append(bodies, p.body())
	}
	return bodies
}

func (p *parser) body() (body Body) {
	body.Span = p.spanOf(func() {
		p.expect("{")
		if after := p.peek(1).Text; p.peek(0).Kind == Word && (after == "," || after == "->" || after == ":") {
			body.Parameters = p.spanOf(func() { p.list("->", p.parameter) })
		}
		for !p.at("}", "") {
			body.Members = append(body.Members, p.objectMember())
		}
		p.expect("}")
	})
	return body
}

func (p *parser) objectMember() (member Member) {
	member.Start = p.peek(0).Offset
	p.modifiers(&member)
	switch after := p.peek(1).Text; {
	case p.at("function"):
		p.declaration(&member)
	case p.accept("[["):
		member.Kind, member.Key = Predicate, p.expression().Span
		p.expect("]")
		p.expect("]")
		p.definition(&member)
	case p.accept("["):
		first := p.peek(0)
		member.Kind, member.Key = Entry, p.expression().Span
		if member.Key.End == first.Offset+len(first.Text) {
			member.Name, member.Named = first.Constant()
		}
		p.expect("]")
		p.definition(&member)
	case p.accept("...", "...?"):
		member.Kind = Spread
		p.value(&member)
	case p.at("for", "when"):
		p.generator(&member)
	case member.Modifiers != nil, p.peek(0).Kind == Word && !p.at("new") && (after == "=" || after == "{"):
		p.property(&member)
	default:
		member.Kind = Element
		p.value(&member)
	}
	member.End = p.end
	return member
}

func (p *parser) generator(member *Member) {
	member.Kind = When
	keyword := p.take().Text
	if p.expect("("); keyword == "for" {
		member.Kind = For
		p.list("in", p.parameter)
	}
	member.Key = p.expression().Span
	p.expect(")")
	member.Bodies = []Body{p.body()}
	if member.Kind == When && p.accept("else") {
		member.Bodies = append(member.Bodies, p.body())
	}
}
