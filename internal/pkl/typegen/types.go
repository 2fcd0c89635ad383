package typegen

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/pkl/edit"
)

// pklType is a type expression, as the members of a union. Most types have one.
type pklType []string

func (t pklType) String() string { return strings.Join(t, " | ") }

func (t pklType) nullable() string {
	if len(t) > 1 {
		return "(" + t.String() + ")?"
	}
	return t.String() + "?"
}

// typeOf returns the type of a schema as written in m. An inline object's class is named after path.
func (g *generator) typeOf(m *module, path string, schema *Schema) (pklType, error) {
	switch {
	case schema.reference() != "":
		return g.referenceType(m, schema.reference())
	case len(schema.Alternatives) > 0:
		return g.unionType(m, path, schema.Alternatives)
	case schema.isClass():
		class, err := g.addInline(m, path, schema)
		return pklType{class}, err
	case schema.Type == "array":
		element, err := g.elementType(m, path, schema.Items)
		return pklType{"Listing<" + element + ">"}, err
	case len(schema.Properties) == 0 && schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil:
		value, err := g.elementType(m, path, schema.AdditionalProperties.Schema)
		return pklType{"Mapping<String, " + value + ">"}, err
	default:
		return g.simpleType(m, schema)
	}
}

func (g *generator) referenceType(from *module, ref string) (pklType, error) {
	definition, ok := g.Definitions[ref]
	if !ok || definition.Schema == nil {
		return nil, fmt.Errorf("the reference %s leads nowhere", ref)
	}
	if !definition.Schema.isClass() {
		return g.typeOf(from, definition.Name, definition.Schema)
	}
	home := g.module(definition.Module)
	if g.classes[ref] == "" {
		// Named before its fields are visited, as they may lead back to it.
		g.classes[ref] = home.claim(definition.Name)
		if err := g.addNamed(home, g.classes[ref], definition.Schema); err != nil {
			return nil, err
		}
	}
	if home == from {
		return pklType{g.classes[ref]}, nil
	}
	from.imports[home.name+".pkl"] = true
	imported, err := edit.Identifier(home.name)
	return pklType{imported + "." + g.classes[ref]}, err
}

func (g *generator) unionType(m *module, path string, alternatives []*Schema) (pklType, error) {
	var union pklType
	for _, alternative := range alternatives {
		members, err := g.typeOf(m, path, alternative)
		if err != nil {
			return nil, err
		}
		union = append(union, members...)
	}
	union[0] = "*" + union[0]
	return union, nil
}

func (g *generator) elementType(m *module, path string, schema *Schema) (string, error) {
	schema = cmp.Or(schema, &Schema{})
	element, err := g.typeOf(m, path, schema)
	if schema.Nullable || slices.Equal(element, pklType{"base.Json"}) {
		return element.nullable(), err
	}
	return element.String(), err
}

// simpleType returns the type of a scalar, or of a value whose shape is not known.
func (g *generator) simpleType(m *module, schema *Schema) (pklType, error) {
	if literals := stringLiterals(schema.Enum); schema.Type == "string" && len(literals) > 0 {
		return literals, nil
	}
	switch {
	case schema.Format == FormatQuantity:
		return pklType{g.baseType(m, "Quantity")}, nil
	case schema.IntOrString || schema.Format == "int-or-string":
		return pklType{g.baseType(m, "IntOrString")}, nil
	case schema.Type == "string" && schema.Format == "byte":
		return pklType{g.baseType(m, "Base64")}, nil
	case schema.Type == "string":
		return pklType{"String"}, nil
	case schema.Type == "integer" && schema.Format == "int32":
		return pklType{"Int32" + numberChoice(schema.Enum)}, nil
	case schema.Type == "integer":
		return pklType{"Int" + numberChoice(schema.Enum)}, nil
	case schema.Type == "number":
		return pklType{"Number" + numberChoice(schema.Enum)}, nil
	case schema.Type == "boolean":
		return pklType{"Boolean"}, nil
	case schema.Type == "object":
		return pklType{g.baseType(m, "JsonObject")}, nil
	case schema.Type == "":
		return pklType{g.baseType(m, "Json")}, nil
	default:
		return nil, fmt.Errorf("%q is not an OpenAPI type", schema.Type)
	}
}

func (g *generator) baseType(m *module, name string) string {
	m.imports[g.Base] = true
	return "base." + name
}

func stringLiterals(enum []json.RawMessage) pklType {
	var literals pklType
	for _, raw := range enum {
		var text *string
		if json.Unmarshal(raw, &text) == nil && text != nil && !slices.Contains(literals, edit.Quote(*text)) {
			literals = append(literals, edit.Quote(*text))
		}
	}
	return literals
}

// numberChoice returns the constraint of a numeric enum, as Pkl has literal types for strings only.
func numberChoice(enum []json.RawMessage) string {
	var choices []string
	for _, raw := range enum {
		var number json.Number
		if json.Unmarshal(raw, &number) == nil && number != "" {
			choices = append(choices, "this == "+number.String())
		}
	}
	if len(choices) == 0 {
		return ""
	}
	return "(" + strings.Join(choices, " || ") + ")"
}
