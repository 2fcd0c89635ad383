// Package stored gives an object as the API server would store it.
package stored

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/runtime"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/validate"
)

type fields = map[string]manifest.Value

// Of is a copy of an object with the server's defaults, and with Go's numbers.
// Assigned stands for what the server chooses itself, such as a Service's address.
func Of(object manifest.Object, assigned manifest.Value) map[string]manifest.Value {
	copied := normalized(object)
	applyDefaults(object.ID, copied, assigned)
	return copied
}

// normalized takes a built-in kind through its Go type, as the server does. That spells each quantity in one way,
// drops what is empty, and adds the structs that are not optional, such as a container's resources.
func normalized(object manifest.Object) fields {
	if typed, decoded := validate.Typed(object); decoded {
		if converted, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed); err == nil {
			return converted
		}
	}
	copied, _ := WithNumbers(object.Fields).(fields)
	return copied
}

// WithNumbers copies a value, with Go's numbers, and without the null fields that the server drops.
func WithNumbers(value manifest.Value) manifest.Value {
	switch value := value.(type) {
	case fields:
		copied := make(fields, len(value))
		for key, field := range value {
			if field != nil {
				copied[key] = WithNumbers(field)
			}
		}
		return copied
	case []manifest.Value:
		copied := make([]manifest.Value, len(value))
		for i, entry := range value {
			copied[i] = WithNumbers(entry)
		}
		return copied
	case json.Number:
		if whole, err := value.Int64(); err == nil {
			return whole
		}
		fraction, _ := value.Float64() // infinite if it is out of range
		return fraction
	}
	return value
}
