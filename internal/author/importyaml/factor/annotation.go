package factor

import (
	"strings"

	"fleetgen/internal/pkl/syntax"
)

// fieldType returns what a field of a generated class takes. Its constraints say whether it must be set.
func (c *catalog) fieldType(module, source string, annotation syntax.Type) *pklType {
	field := c.typeOf(module, annotation)
	for _, constraint := range annotation.Constraints {
		field.required = field.required || strings.Contains(constraint.In(source), ".missing(")
		field.nonEmpty = field.nonEmpty || strings.Contains(constraint.In(source), "!this.isEmpty")
	}
	return field
}

// typeOf returns what a type takes, as written in module.
func (c *catalog) typeOf(module string, written syntax.Type) *pklType {
	var result *pklType
	switch written.Kind {
	case syntax.LiteralType:
		result = &pklType{literals: []string{written.Name}}
	case syntax.UnionType:
		result = c.unionOf(module, written.Parts)
	default:
		result = c.namedType(module, written)
	}
	result.nullable = result.nullable || written.Nullable
	return result
}

// unionOf takes objects and lists of the first alternative only: any other could not be written without an import.
func (c *catalog) unionOf(module string, alternatives []syntax.Type) *pklType {
	union := c.typeOf(module, alternatives[0])
	for _, alternative := range alternatives[1:] {
		other := c.typeOf(module, alternative)
		union.literals = append(union.literals, other.literals...)
		union.scalars = append(union.scalars, other.scalars...)
	}
	return union
}

func (c *catalog) namedType(module string, written syntax.Type) *pklType {
	home, name, isQualified := strings.Cut(written.Name, ".")
	if !isQualified {
		home = module
		name = written.Name
	}
	if (name == "Mapping" || name == "Listing") && len(written.Parts) == 0 {
		return &pklType{}
	}
	switch name {
	case "Mapping":
		return &pklType{entry: c.typeOf(module, written.Parts[1])}
	case "Listing":
		return &pklType{element: c.typeOf(module, written.Parts[0])}
	case "Json":
		return &pklType{anyObject: true, anyValue: true}
	case "JsonObject":
		return &pklType{anyObject: true}
	case "String", "Boolean", "Int", "Int32", "Number", "IntOrString", "Quantity", "Base64":
		return &pklType{scalars: []string{name}}
	}
	return &pklType{class: c.class(home + "." + name)}
}
