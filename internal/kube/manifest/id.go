// Package manifest is the model of a Kubernetes object as it stands in a file.
package manifest

import (
	"cmp"
	"path"
	"strings"
)

// ID identifies an object within one cluster. The API version is no part of it.
type ID struct {
	Group, Kind, Namespace, Name string
}

// String is the form that users type: Kind/name or Kind/namespace/name.
func (id ID) String() string {
	if id.Namespace == "" {
		return id.Kind + "/" + id.Name
	}
	return id.Kind + "/" + id.Namespace + "/" + id.Name
}

// Compare orders IDs by kind, group, namespace and name.
func (id ID) Compare(other ID) int {
	return cmp.Or(
		cmp.Compare(id.Kind, other.Kind), cmp.Compare(id.Group, other.Group),
		cmp.Compare(id.Namespace, other.Namespace), cmp.Compare(id.Name, other.Name),
	)
}

func groupOf(apiVersion string) string {
	if group, _, grouped := strings.Cut(apiVersion, "/"); grouped {
		return group
	}
	return ""
}

// IsManifestFile reports whether kubectl and Argo CD read a file of this name as manifests.
func IsManifestFile(name string) bool {
	switch path.Ext(name) {
	case ".yaml", ".yml", ".json":
		return true
	}
	return false
}
