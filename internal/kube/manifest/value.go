package manifest

import (
	"encoding/json"
	"maps"
	"math/big"
	"slices"
)

// Keys returns a map's keys, sorted.
func Keys(fields map[string]Value) []string {
	keys := slices.AppendSeq(make([]string, 0, len(fields)), maps.Keys(fields))
	slices.Sort(keys)
	return keys
}

// At follows keys through maps. It is nil where they lead nowhere.
func At(value Value, keys ...string) Value {
	for _, key := range keys {
		fields, _ := value.(map[string]Value)
		value = fields[key]
	}
	return value
}

// TextAt is [At] for text. It is empty where there is none.
func TextAt(value Value, keys ...string) string {
	text, _ := At(value, keys...).(string)
	return text
}

// MapAt is [At] for a map.
func MapAt(value Value, keys ...string) map[string]Value {
	fields, _ := At(value, keys...).(map[string]Value)
	return fields
}

// ListAt is [At] for a list.
func ListAt(value Value, keys ...string) []Value {
	entries, _ := At(value, keys...).([]Value)
	return entries
}

// Equal reports whether two values are the same data. 1.0 equals 1; null, {} and [] all differ.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case map[string]Value:
		b, isMap := b.(map[string]Value)
		return isMap && maps.EqualFunc(a, b, Equal)
	case []Value:
		b, isList := b.([]Value)
		return isList && slices.EqualFunc(a, b, Equal)
	case json.Number:
		b, isNumber := b.(json.Number)
		return isNumber && (a == b || sameNumber(a, b))
	}
	return a == b
}

func sameNumber(a, b json.Number) bool {
	x, validX := new(big.Rat).SetString(string(a))
	y, validY := new(big.Rat).SetString(string(b))
	return validX && validY && x.Cmp(y) == 0
}
