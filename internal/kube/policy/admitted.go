package policy

import (
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/stored"
)

// admitted is a copy of an object as the server shows it to policies. What the server assigns is unknown.
func admitted(object manifest.Object, namespaced bool) fields {
	shown := stored.Of(object, NeedsAssigned.value())
	if shown["metadata"] == nil {
		shown["metadata"] = fields{}
	}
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
