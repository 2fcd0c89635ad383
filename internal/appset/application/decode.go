package application

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/appset/shape"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

// decoder reads data as Argo CD's types do: a wrong type is an error, and unknown and null fields are dropped.
type decoder struct {
	unknown []string // a warning each
	missing []string // the paths of required fields
}

func (d *decoder) decode(value manifest.Value, s *shape.Shape, path string) (manifest.Value, error) {
	if !s.Accepts(value) {
		return nil, wrongType(value, s, path)
	}
	switch s.Kind {
	case shape.List:
		list := slices.Clone(value.([]manifest.Value))
		for i, entry := range list {
			var err error
			if list[i], err = d.decode(orZero(entry, s.Entries), s.Entries, fmt.Sprintf("%s[%d]", path, i)); err != nil {
				return nil, err
			}
		}
		return list, nil
	case shape.Map, shape.Object:
		return d.decodeFields(value.(fields), s, path)
	case shape.AnyData:
		return throughFloats(value), nil
	}
	return value, nil
}

func (d *decoder) decodeFields(given fields, s *shape.Shape, path string) (fields, error) {
	decoded := make(fields, len(given))
	for _, key := range manifest.Keys(given) {
		var err error
		if field := s.Child(key); field == nil {
			d.unknown = append(d.unknown, unknownField(key, s, path))
		} else if given[key] != nil {
			if decoded[key], err = d.decode(given[key], field, path+"."+key); err != nil {
				return nil, err
			}
		}
	}
	for key, field := range s.Fields {
		if field.Required && decoded[key] == nil {
			d.missing = append(d.missing, path+"."+key)
		}
	}
	return decoded, nil
}

// orZero stands in for a null entry of a list, which Go reads as an empty one.
func orZero(value manifest.Value, s *shape.Shape) manifest.Value {
	switch {
	case value != nil:
		return value
	case s.Kind == shape.String:
		return ""
	}
	return fields{}
}

func wrongType(value manifest.Value, s *shape.Shape, path string) error {
	found, remedy := fmt.Sprint(value), ""
	switch value := value.(type) {
	case nil:
		found = "null"
	case string:
		found = "a string"
		if strings.Contains(value, "{{") {
			remedy = "; only strings are rendered, so set this field in templatePatch"
		}
	case []manifest.Value:
		found = "a list"
	case fields:
		found = "a map"
		if s.Kind == shape.String {
			remedy = "; put quotes around a value that starts with {"
		}
	default:
		if s.Kind == shape.String {
			remedy = "; put it in quotes"
		}
	}
	return fmt.Errorf("%s must be %s, not %s%s", path, s.Kind, found, remedy)
}

func unknownField(key string, s *shape.Shape, path string) string {
	warning := fmt.Sprintf("%s.%s is an unknown field, and is dropped", path, key)
	if meant, found := problem.Typo(key, slices.Sorted(maps.Keys(s.Fields))); found {
		warning += fmt.Sprintf("; did you mean %s?", meant)
	}
	return warning
}

// throughFloats rounds the numbers of a valuesObject as Argo CD's trip through float64 does.
func throughFloats(value manifest.Value) manifest.Value {
	switch value := value.(type) {
	case json.Number:
		if number, err := value.Float64(); err == nil {
			text, _ := json.Marshal(number) // It is finite.
			return json.Number(text)
		}
	case []manifest.Value:
		list := make([]manifest.Value, len(value))
		for i, entry := range value {
			list[i] = throughFloats(entry)
		}
		return list
	case fields:
		copied := make(fields, len(value))
		for key, entry := range value {
			copied[key] = throughFloats(entry)
		}
		return copied
	}
	return value
}
