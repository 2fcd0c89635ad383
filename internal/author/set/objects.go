package set

import (
	"fmt"
	"slices"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// objectsOf parses a rendered file. The render has refused any manifest that cannot be read.
func objectsOf(file render.File) []manifest.Object {
	objects, _ := manifest.Parse(file.Data)
	for _, object := range objects {
		openHelmValues(object)
	}
	return objects
}

// openHelmValues parses the values that an Application has as text, so that a path leads into them as in explain.
func openHelmValues(object manifest.Object) {
	if !argocd.IsApplication(object.ID) {
		return
	}
	single := manifest.At(object.Fields, "spec", "source")
	for _, source := range append(slices.Clone(manifest.ListAt(object.Fields, "spec", "sources")), single) {
		documents, err := manifest.ReadLeniently([]byte(manifest.TextAt(source, "helm", "values")))
		if err == nil && len(documents) == 1 {
			manifest.MapAt(source, "helm")["values"] = documents[0].Value
		}
	}
}

func isScalar(value manifest.Value) bool {
	switch value.(type) {
	case map[string]manifest.Value, []manifest.Value:
		return false
	}
	return true
}

func textOf(scalar manifest.Value) string { return fmt.Sprint(scalar) }

// scalarsOf lists the scalars within a value that is at a path.
func scalarsOf(path fieldpath.Path, value manifest.Value) (scalars []fieldpath.Found) {
	if isScalar(value) {
		return []fieldpath.Found{{Path: path, Value: value}}
	}
	children, _ := fieldpath.Path{{Kind: fieldpath.Every}}.Lookup(value)
	for _, child := range children {
		scalars = append(scalars, scalarsOf(path.Child(child.Path[0]), child.Value)...)
	}
	return scalars
}

// imagesOf lists the fields that `images` shows.
func imagesOf(object manifest.Object) (found []fieldpath.Found) {
	if argocd.IsApplication(object.ID) {
		return nil
	}
	for _, image := range diff.Images(object) {
		found = append(found, fieldpath.Found{Path: image.Path, Value: image.Reference})
	}
	return found
}
