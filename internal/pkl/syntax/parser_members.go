package syntax

// moduleMember parses a member of a module or class, or passes over a clause of the header.
func (p *parser) moduleMember() (member Member, found bool) {
	member.Start = p.peek(0).start
	for p.accept("@") {
		p.typ()
		if p.at("{") {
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
	start := p.peek(0).Offset
	member.Name = p.identifier()
	member.Named = true
	member.Key = Span{start, p.end}
}

func (p *parser) property(member *Member) {
	p.name(member)
	member.Type = p.annotation()
	if member.Type.Kind == NoType || p.at("=") {
		p.definition(member)
	}
}

func (p *parser) definition(member *Member) {
	if p.accept("=") {
		p.value(member)
		return
	}
	member.Bodies = p.bodies()
	if member.Bodies == nil {
		p.fail("`=` or `{`")
	}
}

func (p *parser) value(member *Member) {
	value := p.expression()
	member.Value = value.Span
	member.Parent = value.parent
	member.Bodies = value.own
	member.Inner = value.inner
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
			body.Parameters = p.spanOf(func() { p.parameters("->") })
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
		member.Kind = Predicate
		member.Key = p.expression().Span
		p.expect("]")
		p.expect("]")
		p.definition(&member)
	case p.accept("["):
		first := p.peek(0)
		member.Kind = Entry
		member.Key = p.expression().Span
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
	p.expect("(")
	if keyword == "for" {
		member.Kind = For
		p.parameters("in")
	}
	member.Key = p.expression().Span
	p.expect(")")
	member.Bodies = []Body{p.body()}
	if member.Kind == When && p.accept("else") {
		member.Bodies = append(member.Bodies, p.body())
	}
}
