package policy

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/runtime"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/validate"
)

// admitted is a copy of an object as the server shows it to policies. What the server assigns is unknown.
func admitted(object manifest.Object, namespaced bool) fields {
	shown := normalized(object)
	applyDefaults(object.ID, shown)
	fill(shown, "", fields{"metadata": fields{}})
	metadata := manifest.MapAt(shown, "metadata")
	if metadata == nil {
		return shown
	}
	for _, key := range []string{"uid", "creationTimestamp", "generation", "managedFields"} {
		metadata[key] = NeedsAssigned.value()
	}
	if object.ID.Name == "" {
		metadata["name"] = NeedsAssigned.value()
	}
	switch {
	case !namespaced:
		delete(metadata, "namespace")
	case object.ID.Namespace == "":
		metadata["namespace"] = NeedsNamespace.value()
	default:
		metadata["namespace"] = object.ID.Namespace
	}
	return shown
}

// normalized takes a built-in kind through its Go type, as the server does. That spells each quantity in one way,
// drops what is empty, and adds the structs that are not optional, such as a container's resources.
func normalized(object manifest.Object) fields {
	if typed, decoded := validate.Typed(object); decoded {
		if converted, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed); err == nil {
			return converted
		}
	}
	copied, _ := withNumbers(object.Fields).(fields)
	return copied
}

// withNumbers copies a value, with numbers that CEL can read, and without the null fields that the server drops.
func withNumbers(value manifest.Value) manifest.Value {
	switch value := value.(type) {
	case fields:
		copied := make(fields, len(value))
		for key, field := range value {
			if field != nil {
				copied[key] = withNumbers(field)
			}
		}
		return copied
	case []manifest.Value:
		copied := make([]manifest.Value, len(value))
		for i, entry := range value {
			copied[i] = withNumbers(entry)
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
