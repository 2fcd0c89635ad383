package lint

import (
	"encoding/json"
	"reflect"
	"testing"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/kube/manifest"
)

type sample struct {
	first, second string
	flag          bool
	count         int
	data          []byte
	value         manifest.Value
	pointer       *sample
}

func samples() []sample {
	return []sample{
		{}, {first: "ab"}, {first: "a", second: "b"}, {second: "ab"}, {flag: true}, {count: 1},
		{data: []byte{}}, {data: []byte("a")}, {data: []byte("b")},
		{value: "1"}, {value: json.Number("1")}, {value: false},
		{value: []manifest.Value{}}, {value: []manifest.Value{nil}}, {value: map[string]manifest.Value{}},
		{value: []manifest.Value{"a", "b"}}, {value: []manifest.Value{"b", "a"}},
		{value: map[string]manifest.Value{"a": "1", "b": "2", "c": "3", "d": "4"}},
		{value: map[string]manifest.Value{"a": "2", "b": "1", "c": "3", "d": "4"}},
		{pointer: &sample{}}, {pointer: &sample{count: 1}},
	}
}

func TestDigestsAreEqualOnlyForEqualData(t *testing.T) {
	var d digester
	indexOf := map[cache.Key]int{}
	for i, each := range samples() {
		indexOf[d.of(reflect.ValueOf(each))] = i
	}
	for i, each := range samples() {
		if found, known := indexOf[d.of(reflect.ValueOf(each))]; !known || found != i {
			t.Errorf("%+v: known %v, as sample %d", each, known, found)
		}
	}
}

// A field that the digester cannot take would otherwise show only in a fleet that fills it.
func TestClusterInputIsPlainData(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(each reflect.Type) {
		isBytes := each.Kind() == reflect.Slice && each.Elem().Kind() == reflect.Uint8
		if seen[each] || isBytes || each == reflect.TypeFor[manifest.Value]() {
			return
		}
		seen[each] = true
		switch each.Kind() {
		case reflect.String, reflect.Bool, reflect.Int:
		case reflect.Struct:
			for field := range each.Fields() {
				visit(field.Type)
			}
		case reflect.Map:
			visit(each.Key())
			visit(each.Elem())
		case reflect.Slice, reflect.Pointer:
			visit(each.Elem())
		default:
			t.Errorf("a clusterInput holds a %s", each)
		}
	}
	visit(reflect.TypeFor[clusterInput]())
}
