package typegen

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/pkl/edit"
)

func (g *generator) addKind(kind Kind, class string) error {
	if kind.Schema == nil {
		return errors.New("it has no schema")
	}
	schema := *kind.Schema
	schema.Properties = map[string]*Schema{}
	if schema.isOpen() {
		// A class cannot take unknown fields, so it offers the one that such kinds are given.
		schema.Properties["spec"] = &Schema{}
	}
	maps.Copy(schema.Properties, kind.Schema.Properties)
	for _, name := range []string{"apiVersion", "kind", "metadata", "status"} {
		delete(schema.Properties, name)
	}
	m := g.module(kind.Module)
	body, err := g.body(m, class, &schema)
	if kind.ClusterScoped {
		body += "\n/// Objects of this kind have no namespace. Do not set it.\nhidden fleetgenClusterScoped: Boolean = true\n"
	}
	m.classes[class] = fmt.Sprintf("%sclass %s extends %s {\napiVersion: %s\nkind: %s\n%s}\n",
		g.doc(&schema), class, g.baseType(m, "Resource"), edit.Quote(kind.APIVersion), edit.Quote(kind.Kind), body)
	return err
}

// addNamed writes the class of a definition, whose name is already claimed.
func (g *generator) addNamed(m *module, class string, schema *Schema) error {
	body, err := g.body(m, class, schema)
	m.classes[class] = g.declaration(m, class, schema, body)
	return err
}

// addInline returns the class of an object that has no name of its own.
func (g *generator) addInline(m *module, wanted string, schema *Schema) (string, error) {
	body, err := g.body(m, wanted, schema)
	if err != nil {
		return "", err
	}
	if m.shapes[body] == "" {
		class := m.claim(wanted)
		m.shapes[body] = class
		m.classes[class] = g.declaration(m, class, schema, body)
	}
	return m.shapes[body], nil
}

func (g *generator) declaration(m *module, class string, schema *Schema, body string) string {
	if g.Extras != "" {
		m.imports[g.Extras] = true
		class += " extends extras.Fields"
	}
	return fmt.Sprintf("%sclass %s {\n%s}\n", g.doc(schema), class, body)
}

func (g *generator) body(m *module, class string, schema *Schema) (string, error) {
	var body strings.Builder
	var textMaps []string
	for _, name := range fieldOrder(schema) {
		identifier, err := edit.Identifier(name)
		if err != nil {
			return "", fmt.Errorf("the field %w", err)
		}
		field := cmp.Or(schema.Properties[name], &Schema{})
		g.noteOmittable(name, field)
		typ, err := g.typeOf(m, class+upperCamel(name), field)
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		if removable, ok := withRemovableEntries(typ); ok {
			typ = removable
			textMaps = append(textMaps, edit.Quote(name))
		}
		if doc := g.doc(field); doc != "" {
			body.WriteString("\n" + doc)
		}
		fmt.Fprintf(&body, "%s: %s%s\n", identifier, typ.nullable(), g.requirement(m, schema, name))
	}
	return body.String() + g.takeBackMembers(schema, textMaps), nil
}

// requirement returns the constraint of a required field. Its type stays nullable, because Pkl
// would otherwise fill in an empty object or list, and nobody could tell that it was never set.
func (g *generator) requirement(m *module, schema *Schema, name string) string {
	if !schema.mustSet(name) {
		return ""
	}
	isSet := "this != null"
	if schema.Properties[name].MinItems > 0 {
		isSet += " && !this.isEmpty"
	}
	missing := g.baseType(m, "missing")
	if _, shadowed := schema.Properties["base"]; shadowed {
		missing = "import(" + edit.Quote(g.Base) + ").missing"
	}
	return fmt.Sprintf("(%s || %s(%s))", isSet, missing, edit.Quote(name))
}

var fieldPriority = map[string]int{"name": 2, "namespace": 1}

// fieldOrder is the order of rendering: alphabetical, after the name that identifies the object.
// A reference to another object already reads well as apiGroup, kind, name, namespace.
func fieldOrder(schema *Schema) []string {
	names := slices.Sorted(maps.Keys(schema.Properties))
	if slices.Contains(names, "kind") || !slices.Contains(names, "name") {
		return names
	}
	slices.SortStableFunc(names, func(a, b string) int {
		return fieldPriority[b] - fieldPriority[a]
	})
	return names
}

func (g *generator) doc(schema *Schema) string {
	if !g.Docs {
		return ""
	}
	text := strings.TrimSpace(schema.Description)
	if schema.Default != nil {
		text += "\n\nIf unset, the server fills in `" + string(schema.Default) + "`."
	}
	return edit.DocComment(text)
}
