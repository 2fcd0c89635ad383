// Package shape describes what Argo CD's CRDs allow in each place of an ApplicationSet or an Application.
package shape

import (
	"encoding/json"

	"fleetgen/internal/kube/manifest"
)

// Shape is the type of a field. Shapes are shared, so nothing may change one once it is built.
type Shape struct {
	Kind     Kind
	Required bool
	Fields   map[string]*Shape // of an Object
	Entries  *Shape            // of a List or a Map; nil allows any
	// KeepsZero marks what Argo CD holds by pointer: false, 0 or "" there is not the same as nothing.
	KeepsZero bool
}

// Kind is worded for messages.
type Kind string

const (
	Null        Kind = "null"
	String      Kind = "a string"
	Boolean     Kind = "true or false"
	Number      Kind = "a number"
	Integer     Kind = "a whole number"
	IntOrString Kind = "a whole number or a string"
	List        Kind = "a list"
	Map         Kind = "a map"           // with free keys
	Object      Kind = "a map of fields" // with fixed keys
	AnyData     Kind = "a map of values" // holding anything, at any depth
)

// KindOf tells what a value is, as far as YAML does: every map is a [Map], and every number a [Number].
func KindOf(value manifest.Value) Kind {
	switch value.(type) {
	case string:
		return String
	case bool:
		return Boolean
	case json.Number, float64:
		return Number
	case []manifest.Value:
		return List
	case map[string]manifest.Value:
		return Map
	}
	return Null
}

// Accepts reports whether value is of the shape's kind. It does not look inside a list or a map.
func (s *Shape) Accepts(value manifest.Value) bool {
	got := KindOf(value)
	switch s.Kind {
	case Object, AnyData:
		return got == Map
	case Integer:
		return isInteger(value)
	case IntOrString:
		return got == String || isInteger(value)
	}
	return got == s.Kind
}

func isInteger(value manifest.Value) bool {
	number, _ := value.(json.Number)
	_, err := number.Int64()
	return err == nil
}

// Child returns the shape of a field or an entry, or nil for an unknown field.
func (s *Shape) Child(key string) *Shape {
	switch {
	case s == nil || s.Kind == AnyData:
		return s
	case s.Kind == Object:
		return s.Fields[key]
	}
	return s.Entries
}
