package factor

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"fleetgen/internal/kube/manifest"
)

// pklType lists the values that a type takes.
type pklType struct {
	class               *class
	entry, element      *pklType // of a Mapping, of a Listing
	literals, scalars   []string // the strings of an enum, the names of scalar types
	anyObject, anyValue bool
	nullable            bool
	required, nonEmpty  bool // as a field
}

type class struct {
	fields   map[string]*pklType
	required []string
}

var quantity = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$`)

// refusal says where and why the type would reject or alter a value, or is empty. It quotes no value.
func (t *pklType) refusal(value manifest.Value) string {
	switch value := value.(type) {
	case nil:
		if t.nullable {
			return ""
		}
		return " is null"
	case map[string]manifest.Value:
		if t.anyObject {
			return ""
		}
		if t.class != nil || t.entry != nil {
			return t.refusalOfFields(value)
		}
	case []manifest.Value:
		if t.nonEmpty && len(value) == 0 {
			return " is empty"
		}
		if t.element != nil {
			for i, item := range value {
				if reason := t.element.refusal(item); reason != "" {
					return fmt.Sprintf("[%d]%s", i, reason)
				}
			}
			return ""
		}
	case string:
		if slices.Contains(t.literals, value) {
			return ""
		}
	}
	if t.anyValue || slices.ContainsFunc(t.scalars, func(name string) bool { return isScalarOf(name, value) }) {
		return ""
	}
	return " has a value that its type does not take"
}

func (t *pklType) refusalOfFields(fields map[string]manifest.Value) string {
	for _, key := range manifest.Keys(fields) {
		switch field := t.field(key); {
		case field == nil:
			return "." + key + " is not a field of the type"
		case fields[key] == nil && (t.class != nil || slices.Contains(field.scalars, "String")):
			return "." + key + " is null, which a typed object leaves out"
		default:
			if reason := field.refusal(fields[key]); reason != "" {
				return "." + key + reason
			}
		}
	}
	if t.class != nil {
		for _, key := range t.class.required {
			if fields[key] == nil {
				return "." + key + " is required"
			}
		}
	}
	return ""
}

// onlyValue returns the one text that a type takes, or "".
func (t *pklType) onlyValue() string {
	if t == nil || len(t.literals) != 1 {
		return ""
	}
	return t.literals[0]
}

// field is nil where there is no such field, and within untyped data.
func (t *pklType) field(key string) *pklType {
	switch {
	case t == nil:
		return nil
	case t.class != nil:
		return t.class.fields[key]
	}
	return t.entry
}

func isScalarOf(name string, value manifest.Value) bool {
	switch value := value.(type) {
	case bool:
		return name == "Boolean"
	case string:
		if name == "Base64" {
			_, err := base64.StdEncoding.DecodeString(value)
			return err == nil
		}
		return name == "String" || name == "IntOrString" || name == "Quantity" && quantity.MatchString(value)
	case json.Number:
		integer, err := strconv.ParseInt(string(value), 10, 64)
		switch name {
		case "Int":
			return err == nil
		case "Int32", "IntOrString":
			return err == nil && integer == int64(int32(integer))
		case "Number", "Quantity":
			return isPklNumber(value)
		}
	}
	return false
}
