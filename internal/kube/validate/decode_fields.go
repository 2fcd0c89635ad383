package validate

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"sync"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

// fields fills a struct. The Go types are those of [newestKnown]; schema says which fields [DefaultVersion] has.
func (d *decoder) fields(at *place, values map[string]manifest.Value, into reflect.Value, schema kinds.Schema) {
	fields := fieldsOf(into.Type())
	for _, name := range manifest.Keys(values) {
		field, inTypes := fields[name]
		fieldSchema := schema.Field(name)
		inDefault := fieldSchema.Known() || inTypes && (!schema.Known() || isShapeless(field.Type))
		switch {
		case inDefault:
		case inTypes && !at.since(DefaultVersion+1):
			at.child(name).refuse("is not a field in Kubernetes %s", at.verdict.version)
			at.remedy("A later release has it. If the cluster runs one, set its kubeVersion.")
			continue
		case inTypes, mayBeUnknown(at, name):
			d.newer = append(d.newer, at.path())
		default:
			at.child(name).refuse("is not a known field")
			if meant, found := problem.Typo(name, sortedKeys(fields)); found {
				at.remedy("Did you mean `%s`?", meant)
			}
		}
		if inTypes {
			d.decode(at.child(name), values[name], into.FieldByIndex(field.Index), fieldSchema)
		}
	}
}

// passingFields came after [DefaultVersion] and were gone again by [newestKnown].
var passingFields = []string{"workloadRef"}

// mayBeUnknown reports whether the cluster may have a field that no type here has.
func mayBeUnknown(at *place, name string) bool {
	return at.since(newestKnown+1) || at.since(DefaultVersion+1) && slices.Contains(passingFields, name)
}

// isShapeless finds the types that a [kinds.Schema] does not know even where the server has them.
func isShapeless(t reflect.Type) bool {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	return t.Kind() == reflect.Struct &&
		(t.NumField() == 0 || reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()))
}

// fieldsByType caches [fieldsOf].
var fieldsByType sync.Map

// fieldsOf returns a struct's fields by their names in JSON, with those of inlined structs.
func fieldsOf(t reflect.Type) map[string]reflect.StructField {
	if cached, found := fieldsByType.Load(t); found {
		return cached.(map[string]reflect.StructField)
	}
	fields := map[string]reflect.StructField{}
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name != "" {
			fields[name] = field
			continue
		}
		for name, inner := range fieldsOf(field.Type) {
			inner.Index = slices.Concat(field.Index, inner.Index)
			fields[name] = inner
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}
