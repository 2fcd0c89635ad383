package custom

import (
	"maps"

	"fleetgen/internal/kube/manifest"
)

// trim returns as much of a CRD's spec as a verdict on an object depends on.
func trim(spec manifest.Value) manifest.Value {
	kept := pick(spec, "group", "scope", "preserveUnknownFields")
	kept["names"] = pick(manifest.At(spec, "names"), "kind", "plural")
	versions := []manifest.Value{}
	for _, version := range manifest.ListAt(spec, "versions") {
		if manifest.At(version, "served") == true {
			versions = append(versions, trimVersion(version))
		}
	}
	kept["versions"] = versions
	return kept
}

func trimVersion(version manifest.Value) manifest.Value {
	kept := pick(version, "name", "served", "subresources")
	schema := manifest.At(version, "schema", "openAPIV3Schema")
	kept["schema"] = map[string]manifest.Value{"openAPIV3Schema": withoutProse(schema)}
	return kept
}

func pick(value manifest.Value, keys ...string) map[string]manifest.Value {
	picked := map[string]manifest.Value{}
	for _, key := range keys {
		if field := manifest.At(value, key); field != nil {
			picked[key] = field
		}
	}
	return picked
}

// withoutProse follows the schema's own structure, since a property or a default may be called "description" too.
// Kubernetes allows no prose within allOf and the like.
func withoutProse(schema manifest.Value) manifest.Value {
	node := maps.Clone(manifest.MapAt(schema))
	if node == nil {
		return schema
	}
	for key, value := range node {
		switch key {
		case "description", "title", "example", "externalDocs":
			delete(node, key)
		case "items", "additionalProperties":
			node[key] = withoutProse(value)
		}
	}
	if properties := maps.Clone(manifest.MapAt(node, "properties")); properties != nil {
		for name, property := range properties {
			properties[name] = withoutProse(property)
		}
		node["properties"] = properties
	}
	return node
}
