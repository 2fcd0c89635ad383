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

import "fleetgen/internal/appset/shape"

func specShape() *shape.Shape {
	return &shape.Shape%s
}
`

var scalarKinds = map[string]string{"string": "shape.String", "boolean": "shape.Boolean", "integer": "shape.Integer"}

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
	kind := scalarKinds[schema.Type]
	var entries *typegen.Schema
	switch {
	case schema.IntOrString:
		kind = "shape.IntOrString"
	case schema.PreserveUnknown:
		kind = "shape.AnyData"
	case schema.Items != nil:
		kind, entries = "shape.List", schema.Items
	case schema.AdditionalProperties != nil && schema.AdditionalProperties.Schema != nil:
		kind, entries = "shape.Map", schema.AdditionalProperties.Schema
	case len(schema.Properties) > 0:
		kind = "shape.Object"
	case kind == "":
		return "", fmt.Errorf("no shape for the type %q", schema.Type)
	}
	parts := []string{"Kind: " + kind}
	if required {
		parts = append(parts, "Required: true")
	}
	if entries != nil {
		literal, err := shapeLiteral(entries, false)
		if err != nil {
			return "", err
		}
		parts = append(parts, "Entries: &shape.Shape"+literal)
	}
	if kind == "shape.Object" {
		var lines strings.Builder
		for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
			literal, err := shapeLiteral(schema.Properties[name], slices.Contains(schema.Required, name))
			if err != nil {
				return "", fmt.Errorf("%s: %w", name, err)
			}
			fmt.Fprintf(&lines, "%q: %s,\n", name, literal)
		}
		parts = append(parts, "Fields: map[string]*shape.Shape{\n"+lines.String()+"}")
	}
	return "{" + strings.Join(parts, ", ") + "}", nil
}
