package set

import (
	"fmt"
	"slices"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// objectsOf parses a rendered file. The render has refused any manifest that cannot be read.
func objectsOf(file render.File) []manifest.Object {
	objects, _ := manifest.Parse(file.Data)
	for _, object := range objects {
		openHelmValues(object)
	}
	return objects
}

func isApplication(id manifest.ID) bool { return id.Group == "argoproj.io" && id.Kind == "Application" }

// openHelmValues parses the values that an Application has as text, so that a path leads into them as in explain.
func openHelmValues(object manifest.Object) {
	if !isApplication(object.ID) {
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

// imagesOf lists the images of containers and image volumes, as `imageTags` reaches them.
func imagesOf(object manifest.Object) []fieldpath.Found {
	if isApplication(object.ID) || secret.Is(object.Fields) {
		return nil
	}
	return slices.DeleteFunc(scalarsOf(nil, object.Fields), func(at fieldpath.Found) bool {
		fromEnd := func(n int) string { return at.Path[max(0, len(at.Path)-n)].Key }
		lists := []string{"containers", "initContainers", "ephemeralContainers"}
		ofContainer := fromEnd(1) == "image" && slices.Contains(lists, fromEnd(3))
		ofVolume := fromEnd(1) == "reference" && fromEnd(2) == "image" && fromEnd(4) == "volumes"
		return !ofContainer && !ofVolume
	})
}
