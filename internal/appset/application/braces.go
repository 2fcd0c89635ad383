package application

import (
	"slices"

	"fleetgen/internal/appset/shape"
	"fleetgen/internal/kube/manifest"
)

// QuoteBraces returns a template in which each unquoted {name} that stands for a string is that string.
// YAML reads it as a map with one key and no value.
func QuoteBraces(template manifest.Value) (quoted manifest.Value, found bool) {
	var quote func(value manifest.Value, s *shape.Shape) manifest.Value
	quote = func(value manifest.Value, s *shape.Shape) manifest.Value {
		if s == nil || s.Kind == shape.AnyData {
			return value
		}
		switch value := value.(type) {
		case []manifest.Value:
			list := slices.Clone(value)
			for i, entry := range list {
				list[i] = quote(entry, s.Entries)
			}
			return list
		case fields:
			copied := make(fields, len(value))
			for key, entry := range value {
				if s.Kind == shape.String && len(value) == 1 && entry == nil {
					found = true
					return "{" + key + "}"
				}
				copied[key] = quote(entry, s.Child(key))
			}
			return copied
		}
		return value
	}
	quoted = quote(template, applicationShape())
	return quoted, found
}
