package kinds

import "strings"

// Schema describes one value within a built-in kind. The zero Schema knows nothing, and so do its children.
type Schema struct {
	// of names the type of the value or, for a list, of its entries.
	of string
	// keys are separated by spaces. A key that has a default is written key=default.
	keys string
	set  bool
}

// SchemaOf describes a whole object, in the version that the server prefers. The core group is "".
func SchemaOf(group, kind string) Schema {
	return Schema{of: typeOfKind(group + "/" + kind)}
}

// Known is false for custom resources, unknown fields and values of no fixed shape.
func (s Schema) Known() bool {
	return s.of != ""
}

// Field describes a field of an object, a value of a map, or a field of a list's entries.
func (s Schema) Field(name string) Schema {
	return fieldOfType(s.of, name)
}

// MergeKeys returns the fields that together identify an entry of a list, or nil if there are none.
func (s Schema) MergeKeys() []string {
	var keys []string
	for entry := range strings.FieldsSeq(s.keys) {
		key, _, _ := strings.Cut(entry, "=")
		keys = append(keys, key)
	}
	return keys
}

// KeyDefault returns what the server fills in for an absent merge key, such as "TCP" for a port's protocol, or "".
func (s Schema) KeyDefault(key string) string {
	for entry := range strings.FieldsSeq(s.keys) {
		if value, found := strings.CutPrefix(entry, key+"="); found {
			return value
		}
	}
	return ""
}

// IsSet reports whether the value is a list of scalars whose order means nothing.
func (s Schema) IsSet() bool {
	return s.set
}
