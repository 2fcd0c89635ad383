package main

import (
	"errors"
	"fmt"
	"go/format"
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/pkl/typegen"
)

const applicationFile = "internal/appset/application/shape_gen.go"

const applicationSource = `// %s

package application

func specShape() *shape {
	return &shape%s
}
`

// applicationShape returns the source of the types that an ApplicationSet's template is checked against.
func applicationShape(crds []typegen.CRD, header string) ([]byte, error) {
	kinds, err := typegen.KindsOf(crds)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(kinds, func(k typegen.Kind) bool { return k.Kind == "Application" })
	if i < 0 {
		return nil, errors.New("no CRD serves Application")
	}
	literal, err := shapeLiteral(kinds[i].Schema.Properties["spec"], false)
	if err != nil {
		return nil, fmt.Errorf("the spec of Application: %w", err)
	}
	return format.Source(fmt.Appendf(nil, applicationSource, header, literal))
}

func shapeLiteral(schema *typegen.Schema, required bool) (string, error) {
	kind := map[string]string{"string": "aString", "boolean": "aBoolean", "integer": "anInteger"}[schema.Type]
	var entries *typegen.Schema
	switch {
	case schema.IntOrString:
		kind = "anIntOrString"
	case schema.PreserveUnknown:
		kind = "anyData"
	case schema.Items != nil:
		kind, entries = "aList", schema.Items
	case schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil:
		kind, entries = "aMap", schema.AdditionalProperties.Schema
	case len(schema.Properties) > 0:
		kind = "anObject"
	case kind == "":
		return "", fmt.Errorf("no shape for the type %q", schema.Type)
	}
	parts := []string{"kind: " + kind}
	if required {
		parts = append(parts, "required: true")
	}
	if entries != nil {
		literal, err := shapeLiteral(entries, false)
		if err != nil {
			return "", err
		}
		parts = append(parts, "entries: &shape"+literal)
	}
	if kind == "anObject" {
		var lines strings.Builder
		for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
			literal, err := shapeLiteral(schema.Properties[name], slices.Contains(schema.Required, name))
			if err != nil {
				return "", fmt.Errorf("%s: %w", name, err)
			}
			fmt.Fprintf(&lines, "%q: %s,\n", name, literal)
		}
		parts = append(parts, "fields: map[string]*shape{\n"+lines.String()+"}")
	}
	return "{" + strings.Join(parts, ", ") + "}", nil
}
