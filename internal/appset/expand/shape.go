package expand

import (
	"fmt"
	"maps"
	"slices"

	"fleetgen/internal/appset/shape"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

type object = map[string]manifest.Value

var (
	aString   = &shape.Shape{Kind: shape.String}
	aBoolean  = &shape.Shape{Kind: shape.Boolean}
	anyMap    = &shape.Shape{Kind: shape.Map}
	stringMap = &shape.Shape{Kind: shape.Map, Entries: aString}

	pathsShape    = listOf(objectOf(shapes{"path": required(aString), "exclude": aBoolean}))
	selectorShape = objectOf(shapes{
		"matchLabels": stringMap,
		"matchExpressions": listOf(objectOf(shapes{
			"key": required(aString), "operator": required(aString), "values": listOf(aString),
		})),
	})
)

// specShape describes a set's spec. Package application checks the templates in it.
var specShape = objectOf(shapes{
	"generators":                   required(listOf(anyMap)),
	"template":                     required(anyMap),
	"templatePatch":                aString,
	"goTemplate":                   aBoolean,
	"goTemplateOptions":            listOf(aString),
	"applyNestedSelectors":         aBoolean,
	"ignoreApplicationDifferences": {Kind: shape.List},
	"preservedFields":              anyMap,
	"strategy":                     anyMap,
	"syncPolicy": objectOf(shapes{
		"applicationsSync": aString, "preserveResourcesOnDeletion": aBoolean,
	}),
})

// entryShapes describes the keys of an item of `generators` that work offline.
var entryShapes = shapes{
	"selector": selectorShape,
	"list":     objectOf(shapes{"elements": listOf(anyMap), "elementsYaml": aString, "template": anyMap}),
	"clusters": objectOf(shapes{
		"selector": selectorShape, "values": stringMap, "flatList": aBoolean, "template": anyMap,
	}),
	"git": objectOf(shapes{
		"repoURL": required(aString), "revision": aString, "directories": pathsShape, "files": pathsShape,
		"pathParamPrefix": aString, "requeueAfterSeconds": {Kind: shape.Number}, "values": stringMap, "template": anyMap,
	}),
	"matrix": objectOf(shapes{"generators": listOf(anyMap), "template": anyMap}),
	"merge":  objectOf(shapes{"generators": listOf(anyMap), "mergeKeys": listOf(aString), "template": anyMap}),
}

type shapes = map[string]*shape.Shape

func listOf(item *shape.Shape) *shape.Shape { return &shape.Shape{Kind: shape.List, Entries: item} }
func objectOf(fields shapes) *shape.Shape   { return &shape.Shape{Kind: shape.Object, Fields: fields} }

func required(optional *shape.Shape) *shape.Shape {
	copied := *optional
	copied.Required = true
	return &copied
}

// conform reports where value is not of the shape. A null field is an absent one, as on an API server.
func (r *run) conform(at string, value manifest.Value, want *shape.Shape) {
	if !want.Accepts(value) {
		r.fail(wrongKind(at, want.Kind, shape.KindOf(value)))
		return
	}
	if want.Entries == nil && want.Fields == nil {
		return
	}
	for i, item := range as[[]manifest.Value](value) {
		r.conform(fmt.Sprintf("%s[%d]", at, i), item, want.Entries)
	}
	fields := as[object](value)
	known := slices.Sorted(maps.Keys(want.Fields))
	for _, key := range manifest.Keys(fields) {
		if field := want.Child(key); field == nil {
			r.unknownField(at, key, known)
		} else if fields[key] != nil {
			r.conform(at+"."+key, fields[key], field)
		}
	}
	for _, key := range known {
		if want.Fields[key].Required && fields[key] == nil {
			r.failf("%s needs `%s`", at, key)
		}
	}
}

func wrongKind(at string, want, got shape.Kind) error {
	if want == shape.Object {
		want = shape.Map
	}
	remedy := ""
	if want == shape.String && (got == shape.Number || got == shape.Boolean) {
		remedy = "; put it in quotes"
	}
	return fmt.Errorf("%s must be %s, not %s%s", at, want, got, remedy)
}

// unknownField lets a field pass that may be from a later Argo CD. A misspelt one would change the result.
func (r *run) unknownField(at, key string, known []string) {
	if meant, ok := problem.Typo(key, known); ok {
		r.failf("%s has no field `%s`; did you mean `%s`?", at, key, meant)
		return
	}
	r.warn("%s has no field `%s`, so it has no effect; the fields are %s", at, key, join(known))
}

// as reads a field whose shape has been checked. An absent one is the zero value.
func as[T any](value manifest.Value) T {
	typed, _ := value.(T)
	return typed
}

func stringsOf(list manifest.Value) (texts []string) {
	for _, item := range as[[]manifest.Value](list) {
		texts = append(texts, as[string](item))
	}
	return texts
}
