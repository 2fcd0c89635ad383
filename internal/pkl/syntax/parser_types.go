package syntax

import "strings"

func (p *parser) typ() Type {
	var parts []Type
	span := p.spanOf(func() {
		parts = append(parts, p.alternative())
		for p.accept("|") {
			parts = append(parts, p.alternative())
		}
	})
	if len(parts) == 1 {
		return parts[0]
	}
	return Type{Span: span, Kind: UnionType, Parts: parts}
}

// alternative parses a type that is no union, unless it is one in parentheses.
func (p *parser) alternative() Type {
	start := p.peek(0).Offset
	isDefault := p.accept("*")
	parsed := p.plainType()
	parsed.Default = isDefault
	for {
		switch {
		case p.accept("?"):
			parsed.Nullable = true
		case p.continues("("):
			p.take()
			p.list(")", func() { parsed.Constraints = append(parsed.Constraints, p.expression().Span) })
		default:
			parsed.Span = Span{start, max(start, p.end)}
			return parsed
		}
	}
}

func (p *parser) plainType() Type {
	switch {
	case p.peek(0).Kind == String:
		text, _ := p.take().Constant()
		return Type{Kind: LiteralType, Name: text}
	case p.accept("("):
		parts := p.types(")")
		if p.accept("->") {
			return Type{Kind: FunctionType, Parts: append(parts, p.typ())}
		}
		if len(parts) != 1 {
			p.fail("`->`")
			return Type{}
		}
		return parts[0]
	default:
		named := Type{Kind: NamedType, Name: p.qualifiedName()}
		if p.accept("<") {
			named.Parts = p.types(">")
		}
		return named
	}
}

func (p *parser) types(closing string) []Type {
	var types []Type
	p.list(closing, func() { types = append(types, p.typ()) })
	return types
}

// annotation parses `: Type`, if that comes next.
func (p *parser) annotation() Type {
	if !p.accept(":") {
		return Type{}
	}
	return p.typ()
}

func (p *parser) identifier() string {
	return strings.Trim(p.expectKind(Word, "a name").Text, "`")
}

func (p *parser) qualifiedName() string {
	name := p.identifier()
	for p.accept(".") {
		name += "." + p.identifier()
	}
	return name
}

func (p *parser) parameter() Parameter {
	name := p.identifier()
	return Parameter{Name: name, Type: p.annotation()}
}

func (p *parser) parameters(closing string) []Parameter {
	var parameters []Parameter
	p.list(closing, func() { parameters = append(parameters, p.parameter()) })
	return parameters
}
