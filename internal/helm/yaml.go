package helm

import "fleetgen/internal/kube/manifest"

// parseLeniently lets the last of two equal keys win.
func parseLeniently(text []byte) (objects []manifest.Object, err error) {
	documents, err := manifest.ReadLeniently(text)
	for _, document := range manifest.Unwrap(documents) {
		if object, isObject := manifest.ObjectOf(document.Value); isObject {
			objects = append(objects, object)
		}
	}
	return objects, err
}

// mapIn is nil for anything but a YAML map within the reader's limits; Helm reports what is malformed.
func mapIn(text []byte) (fields map[string]manifest.Value) {
	if documents, _ := manifest.ReadLeniently(text); len(documents) > 0 {
		fields, _ = documents[0].Value.(map[string]manifest.Value)
	}
	return fields
}
