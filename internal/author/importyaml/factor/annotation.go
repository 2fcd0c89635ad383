package factor

import (
	"strings"

	"fleetgen/internal/pkl/syntax"
)

// annotationParser reads the type annotations that the generator writes.
type annotationParser struct {
	catalog *catalog
	module  string
	lexer   *syntax.Lexer
	token   syntax.Token
}

func (c *catalog) parseAnnotation(module, text string) *pklType {
	p := annotationParser{catalog: c, module: module, lexer: syntax.NewLexer(text)}
	p.next()
	parsed := p.union()
	parsed.required, parsed.nonEmpty = strings.Contains(text, ".missing("), strings.Contains(text, "!this.isEmpty")
	return parsed
}

func (p *annotationParser) next() (passed syntax.Token) {
	passed, p.token = p.token, p.lexer.Next()
	return passed
}

func (p *annotationParser) accept(text string) bool {
	found := p.token.Text == text
	if found {
		p.next()
	}
	return found
}

func (p *annotationParser) union() *pklType {
	p.accept("*")
	union := p.term()
	for p.accept("|") {
		// An object or list of any but the default type could not be written without an import.
		other := p.term()
		union.literals, union.scalars = append(union.literals, other.literals...), append(union.scalars, other.scalars...)
	}
	return union
}

func (p *annotationParser) term() *pklType {
	var term *pklType
	if literal, isLiteral := p.token.Constant(); isLiteral {
		p.next()
		term = &pklType{literals: []string{literal}}
	} else if p.accept("(") {
		term = p.union()
		p.accept(")")
	} else {
		term = p.named()
	}
	term.nullable = p.accept("?")
	return term
}

func (p *annotationParser) named() *pklType {
	module, name := p.module, p.next().Text
	if p.accept(".") {
		module, name = name, p.next().Text
	}
	if p.accept("<") {
		element := p.union()
		for p.accept(",") && p.token.Text != ">" {
			element = p.union()
		}
		p.accept(">")
		if name == "Mapping" {
			return &pklType{entry: element}
		}
		return &pklType{element: element}
	}
	switch name {
	case "Json":
		return &pklType{anyObject: true, anyValue: true}
	case "JsonObject":
		return &pklType{anyObject: true}
	case "String", "Boolean", "Int", "Int32", "Number", "IntOrString", "Quantity", "Base64":
		return &pklType{scalars: []string{name}}
	}
	return &pklType{class: p.catalog.class(module + "." + name)}
}
