package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"go/format"
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"fleetgen/internal/testenv/apiserver"
)

const schemasSource = `// %s

package kinds

func typeOfKind(groupKind string) string {
	switch groupKind {
	%s}
	return ""
}

func fieldOfType(of, name string) Schema {
	switch of {
	%s}
	return Schema{}
}
`

const scalar = "scalar"

// node is what matching list entries needs of an OpenAPI schema.
type node struct {
	Ref                  string `json:"$ref"`
	Type                 string
	AllOf, OneOf         []*node
	Properties           map[string]*node
	Items                *node
	AdditionalProperties *node
	Default              json.RawMessage
	ListType             string                    `json:"x-kubernetes-list-type"`
	ListMapKeys          []string                  `json:"x-kubernetes-list-map-keys"`
	PatchMergeKey        string                    `json:"x-kubernetes-patch-merge-key"`
	Kinds                []schema.GroupVersionKind `json:"x-kubernetes-group-version-kind"`
}

type openAPI struct {
	Components struct{ Schemas map[string]*node }
}

// typeWalk collects the Go statement that looks up a field, for each type that it reaches.
type typeWalk struct {
	definitions map[string]*node
	lookups     map[string]string
}

// schemas returns the source of the switches behind kinds.Schema.
func schemas(ctx context.Context, server *apiserver.Server, header string) ([]byte, error) {
	versions, err := server.Versions(ctx)
	if err != nil {
		return nil, err
	}
	roots := map[string]string{}
	walk := typeWalk{lookups: map[string]string{}}
	for _, version := range versions {
		document, err := apiserver.GetJSON[openAPI](ctx, server, "/openapi/v3"+apiserver.Path(version))
		if err != nil {
			return nil, err
		}
		resources, err := server.Resources(ctx, version)
		if err != nil {
			return nil, err
		}
		walk.definitions = document.Components.Schemas
		for _, resource := range resources {
			label := version.Group + "/" + resource.Kind
			for id, definition := range walk.definitions {
				if roots[label] == "" && slices.Contains(definition.Kinds, version.WithKind(resource.Kind)) {
					roots[label] = fmt.Sprintf("return %q", walk.typeOf(&node{Ref: id}))
				}
			}
			if roots[label] == "" {
				return nil, fmt.Errorf("the server's OpenAPI does not describe %s", label)
			}
		}
	}
	return format.Source(fmt.Appendf(nil, schemasSource, header, switchCases(roots), switchCases(walk.lookups)))
}

// resolve follows references to a definition, whose id is "" if it is written in place.
func (w typeWalk) resolve(n *node) (id string, definition *node) {
	if len(n.AllOf) == 1 {
		return w.resolve(n.AllOf[0])
	}
	if n.Ref == "" {
		return "", n
	}
	return path.Base(n.Ref), w.definitions[path.Base(n.Ref)]
}

// typeOf names the type of a value or of a list's entries. It is "" for a value of no fixed shape.
func (w typeWalk) typeOf(n *node) string {
	id, n := w.resolve(n)
	switch {
	case n.Items != nil:
		return w.typeOf(n.Items)
	case n.AdditionalProperties != nil:
		name := "map of " + cmp.Or(n.AdditionalProperties.Type, "type") + " " + w.typeOf(n.AdditionalProperties)
		w.lookups[name] = "return " + w.literal(n.AdditionalProperties)
		return name
	case len(n.Properties) > 0:
		name := strings.TrimPrefix(id, "io.k8s.")
		if _, seen := w.lookups[name]; !seen {
			w.lookups[name] = "" // Some types contain themselves.
			fields := map[string]string{}
			for field, value := range n.Properties {
				fields[field] = "return " + w.literal(value)
			}
			w.lookups[name] = "switch name {\n" + switchCases(fields) + "}"
		}
		return name
	case n.Type == "object", n.Type == "" && len(n.OneOf) == 0:
		return ""
	}
	return scalar
}

// literal returns the kinds.Schema of a value as Go source.
func (w typeWalk) literal(n *node) string {
	of := w.typeOf(n)
	if keys := w.mergeKeys(n); len(keys) > 0 {
		return fmt.Sprintf("Schema{of: %q, keys: %q}", of, strings.Join(keys, " "))
	}
	if n.ListType == "set" && of == scalar {
		return fmt.Sprintf("Schema{of: %q, set: true}", of)
	}
	return fmt.Sprintf("Schema{of: %q}", of)
}

// mergeKeys returns a list's keys, as key=default where there is a default.
func (w typeWalk) mergeKeys(list *node) []string {
	if list.Items == nil {
		return nil
	}
	keys := slices.Clone(list.ListMapKeys)
	if len(keys) == 0 && list.PatchMergeKey != "" {
		keys = []string{list.PatchMergeKey}
	}
	_, entry := w.resolve(list.Items)
	for i, key := range keys {
		// The defaults "" and 0 are only Go's zero values.
		var value string
		if field := entry.Properties[key]; field != nil && json.Unmarshal(field.Default, &value) == nil && value != "" {
			keys[i] += "=" + value
		}
	}
	return keys
}

// switchCases returns sorted cases, one for all the labels that share a statement.
func switchCases(statements map[string]string) string {
	var order []string
	labels := map[string][]string{}
	for _, label := range slices.Sorted(maps.Keys(statements)) {
		statement := statements[label]
		if labels[statement] == nil {
			order = append(order, statement)
		}
		labels[statement] = append(labels[statement], fmt.Sprintf("%q", label))
	}
	var source strings.Builder
	for _, statement := range order {
		fmt.Fprintf(&source, "case %s:\n%s\n", strings.Join(labels[statement], ", "), statement)
	}
	return source.String()
}
