package syntax

func (p *parser) declaration(member *Member) {
	declared := &Declared{Keyword: Keyword(p.take().Text)}
	member.Kind = Declaration
	member.Declared = declared
	if declared.Keyword == Import {
		p.importClause(member)
		return
	}
	p.name(member)
	if p.accept("<") {
		p.list(">", func() {
			p.accept("in", "out")
			declared.TypeParameters = append(declared.TypeParameters, p.qualifiedName())
		})
	}
	switch declared.Keyword {
	case TypeAlias:
		p.expect("=")
		declared.Type = p.typ()
	case Function:
		p.function(declared)
	default:
		p.class(declared)
	}
}

func (p *parser) importClause(member *Member) {
	p.accept("*")
	member.Declared.URI, _ = p.expectKind(String, "a module's URI").Constant()
	if p.accept("as") {
		p.name(member)
	}
}

func (p *parser) function(declared *Declared) {
	p.expect("(")
	declared.Parameters = p.parameters(")")
	declared.Type = p.annotation()
	if p.accept("=") {
		result := &Member{Kind: Element, Line: p.peek(0).Line}
		p.value(result)
		result.Span = result.Value
		declared.Result = result
	}
}

func (p *parser) class(declared *Declared) {
	if p.accept("extends") {
		declared.Type = p.typ()
	}
	if !p.at("{") {
		return
	}
	declared.Body.Span = p.spanOf(func() {
		p.take()
		for !p.at("}", "") {
			if member, found := p.moduleMember(); found {
				declared.Body.Members = append(declared.Body.Members, member)
			}
		}
		p.expect("}")
	})
}
