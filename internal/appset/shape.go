package appset

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

type object = map[string]manifest.Value

const (
	aString  = "a string"
	aBoolean = "true or false"
	aNumber  = "a number"
	aList    = "a list"
	aMap     = "a map"
)

// shape is what the CRD allows in one place. The zero value allows anything.
type shape struct {
	kind     string
	fields   map[string]shape // of a map with fixed keys
	required []string
	each     *shape // of a list, or a map with free keys
}

func listOf(item shape) shape { return shape{kind: aList, each: &item} }

func record(fields map[string]shape, required ...string) shape {
	return shape{kind: aMap, fields: fields, required: required}
}

func specShape() shape {
	text, flag, anyMap := shape{kind: aString}, shape{kind: aBoolean}, shape{kind: aMap}
	return record(map[string]shape{
		"generators": listOf(anyMap), "template": anyMap, "templatePatch": text,
		"goTemplate": flag, "goTemplateOptions": listOf(text), "applyNestedSelectors": flag,
		"ignoreApplicationDifferences": {kind: aList}, "preservedFields": anyMap, "strategy": anyMap,
		"syncPolicy": record(map[string]shape{"applicationsSync": text, "preserveResourcesOnDeletion": flag}),
	}, "generators", "template")
}

// entryShapes describes the keys of an item of `generators` that work offline.
func entryShapes() map[string]shape {
	text, flag, anyMap := shape{kind: aString}, shape{kind: aBoolean}, shape{kind: aMap}
	texts := shape{kind: aMap, each: &text}
	paths := listOf(record(map[string]shape{"path": text, "exclude": flag}, "path"))
	expression := record(map[string]shape{"key": text, "operator": text, "values": listOf(text)}, "key", "operator")
	selector := record(map[string]shape{"matchLabels": texts, "matchExpressions": listOf(expression)})
	return map[string]shape{
		"selector": selector,
		"list":     record(map[string]shape{"elements": listOf(anyMap), "elementsYaml": text, "template": anyMap}),
		"clusters": record(map[string]shape{"selector": selector, "values": texts, "flatList": flag, "template": anyMap}),
		"git": record(map[string]shape{
			"repoURL": text, "revision": text, "directories": paths, "files": paths, "pathParamPrefix": text,
			"requeueAfterSeconds": {kind: aNumber}, "values": texts, "template": anyMap,
		}, "repoURL"),
		"matrix": record(map[string]shape{"generators": listOf(anyMap), "template": anyMap}),
		"merge":  record(map[string]shape{"generators": listOf(anyMap), "mergeKeys": listOf(text), "template": anyMap}),
	}
}

// conform reports where value is not of the shape. A null field is an absent one, as on an API server.
func (r *run) conform(at string, value manifest.Value, want shape) {
	if got := kindOf(value); want.kind != "" && got != want.kind {
		remedy := ""
		if want.kind == aString && (got == aNumber || got == aBoolean) {
			remedy = "; put it in quotes"
		}
		r.fail(fmt.Errorf("%s must be %s, not %s%s", at, want.kind, got, remedy))
		return
	}
	for i, item := range as[[]manifest.Value](value) {
		if want.each != nil {
			r.conform(fmt.Sprintf("%s[%d]", at, i), item, *want.each)
		}
	}
	if want.each == nil && want.fields == nil {
		return
	}
	fields := as[object](value)
	for _, key := range manifest.Keys(fields) {
		field, known := want.fields[key]
		if want.each != nil {
			field, known = *want.each, true
		}
		if !known {
			r.unknownField(at, key, slices.Sorted(maps.Keys(want.fields)))
		} else if fields[key] != nil {
			r.conform(at+"."+key, fields[key], field)
		}
	}
	for _, key := range want.required {
		if fields[key] == nil {
			r.fail(fmt.Errorf("%s needs `%s`", at, key))
		}
	}
}

// unknownField lets a field pass that may be from a later Argo CD. A misspelt one would change the result.
func (r *run) unknownField(at, key string, known []string) {
	if meant, ok := problem.Typo(key, known); ok {
		r.fail(fmt.Errorf("%s has no field `%s`; did you mean `%s`?", at, key, meant))
		return
	}
	r.warn("%s has no field `%s`, so it has no effect; the fields are %s", at, key, join(known))
}

func kindOf(value manifest.Value) string {
	switch value.(type) {
	case string:
		return aString
	case bool:
		return aBoolean
	case json.Number, float64:
		return aNumber
	case []manifest.Value:
		return aList
	case object:
		return aMap
	}
	return "null"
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
