package diff

import (
	"regexp"
	"strings"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

// Image is a field of an object that names an image.
type Image struct {
	Reference string
	Path      fieldpath.Path
	Container string // or the volume; empty for a custom resource's own image
}

// Images finds the images of an object's containers and image volumes, and the spec.image of a custom resource.
func Images(object manifest.Object) (images []Image) {
	_, builtIn := kinds.ClusterScoped(object.ID.Group, object.ID.Kind)
	add := func(field part, container string) {
		reference, _ := field.value.(string)
		// A policy has the shape of a pod, with patterns such as "!*:latest" for images.
		if reference != "" && (builtIn || imageReference.MatchString(reference)) {
			images = append(images, Image{reference, field.path, container})
		}
	}
	root := part{value: object.Fields}
	if !builtIn {
		add(root.at("spec", "image"), "")
	}
	for _, pod := range podSpecs(root) {
		for _, list := range containerLists {
			for _, container := range pod.at(list).entries() {
				add(container.at("image"), manifest.TextAt(container.value, "name"))
			}
		}
		for _, volume := range pod.at("volumes").entries() {
			add(volume.at("image", "reference"), manifest.TextAt(volume.value, "name"))
		}
	}
	return images
}

var imageReference = regexp.MustCompile(
	`^([a-zA-Z0-9.-]+(:\d+)?/)?[a-z0-9][a-z0-9._/-]{0,254}(:\w[\w.-]{0,127})?(@[a-z0-9]+:[0-9a-f]{32,128})?$`,
)

// IsImage reports whether text reads as an image with a registry, a tag or a digest.
func IsImage(text string) bool {
	return strings.ContainsAny(text, "/:") && imageReference.MatchString(text)
}

// CutImageTag returns an image's name and its tag, without the digest.
func CutImageTag(image string) (name, tag string) {
	name, _, _ = strings.Cut(image, "@")
	// A colon before the last slash belongs to the registry's port.
	if colon := strings.LastIndexByte(name, ':'); colon > strings.LastIndexByte(name, '/') {
		return name[:colon], name[colon+1:]
	}
	return name, ""
}
