package diff

import (
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

var (
	imageDowngrade = Danger{"downgrade", "the image version goes down"}
	chartDowngrade = Danger{"downgrade", "the chart or source version goes down"}
	unpinnedImage  = Danger{"unpinned-image", "the image is not pinned, so it can change without a commit"}
)

// versionDangers judges the changed field key of a map, which itself stands under the key parent.
func versionDangers(parent, key string, before, after map[string]manifest.Value) []Danger {
	old, updated := scalarText(before[key]), scalarText(after[key])
	same := func(siblings ...string) bool {
		return !slices.ContainsFunc(siblings, func(key string) bool { return !manifest.Equal(before[key], after[key]) })
	}
	name := strings.ToLower(parent + "." + key)
	if key == "value" && same("name") { // an environment variable or a Helm parameter
		name = strings.ToLower(scalarText(after["name"]))
	}
	endsWith := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
	}
	hasDigest := scalarText(after["digest"]) != ""
	switch {
	case name == "helm.values":
		return versionDangersInValues(old, updated)
	case endsWith("image.tag", "imagetag", "image_tag", ".newtag", "image.version"),
		key == "tag" && (after["repository"] != nil || after["image"] != nil):
		if updated == latest && !hasDigest {
			return []Danger{unpinnedImage}
		}
		if same("registry", "repository", "repo", "image", "name", "newName") && goesDown(old, updated) {
			return []Danger{imageDowngrade}
		}
	case endsWith("image", "imagename", "image.reference"), parent == "images":
		// A field beside it may hold the rest of the reference.
		if !hasDigest && after["tag"] == nil && after["imageTag"] == nil && losesPin(old, updated) {
			return []Danger{unpinnedImage}
		}
		if imageGoesDown(old, updated) {
			return []Danger{imageDowngrade}
		}
	case losesDigest(parent, key, before, after):
		return []Danger{unpinnedImage}
	case key == "images":
		return imageListDangers(before[key], after[key])
	case key == "targetRevision", key == "chartVersion", key == "version" && (after["chart"] != nil || parent == "chart"):
		if same("repoURL", "repo", "repository", "chart", "path") && goesDown(old, updated) {
			return []Danger{chartDowngrade}
		}
	}
	return nil
}

// losesDigest is for an image that is given in parts, as in Helm values.
func losesDigest(parent, key string, before, after map[string]manifest.Value) bool {
	isImage := strings.HasPrefix(strings.ToLower(parent), "image") || strings.HasSuffix(parent, "Image")
	return isImage && key == "digest" && scalarText(before[key]) != "" && scalarText(after[key]) == ""
}

// versionDangersInValues looks into Helm values that are given as text.
func versionDangersInValues(before, after string) (dangers []Danger) {
	old, updated := parseSide("values.yaml", []byte(before)), parseSide("values.yaml", []byte(after))
	for _, field := range (place{}).compare(old.lone(), updated.lone()) {
		dangers = withDangers(dangers, field.Dangers...)
	}
	return dangers
}

// imageListDangers compares each repository's images apart, so that a move within the list hides nothing.
func imageListDangers(before, after manifest.Value) (dangers []Danger) {
	imagesBefore, imagesAfter := imagesByRepository(before), imagesByRepository(after)
	for _, repository := range slices.Sorted(maps.Keys(imagesBefore)) {
		old, updated := imagesBefore[repository], imagesAfter[repository]
		for _, at := range align(old, updated).list() {
			if !at.common() {
				continue
			}
			switch from, to := scalarText(old[at.old]), scalarText(updated[at.new]); {
			case losesPin(from, to):
				dangers = withDangers(dangers, unpinnedImage)
			case imageGoesDown(from, to):
				dangers = withDangers(dangers, imageDowngrade)
			}
		}
	}
	return dangers
}

const latest = "latest"

// floats reports whether an image has no digest, and the tag latest or none.
func floats(image string) bool {
	_, tag := splitImage(image)
	return image != "" && !strings.Contains(image, "@") && (tag == "" || tag == latest)
}

func losesPin(before, after string) bool {
	if before == "" || after == "" {
		return false
	}
	return !floats(before) && floats(after) || strings.Contains(before, "@") && !strings.Contains(after, "@")
}

func imagesByRepository(list manifest.Value) map[string][]manifest.Value {
	entries, _ := list.([]manifest.Value)
	images := map[string][]manifest.Value{}
	for _, image := range entries {
		repository, _ := splitImage(scalarText(image))
		images[repository] = append(images[repository], image)
	}
	return images
}

func imageGoesDown(before, after string) bool {
	oldRepository, oldTag := splitImage(before)
	newRepository, newTag := splitImage(after)
	return oldRepository == newRepository && goesDown(oldTag, newTag)
}

func splitImage(image string) (repository, tag string) {
	repository, tag = CutImageTag(image)
	return strings.TrimPrefix(strings.TrimPrefix(repository, "docker.io/"), "library/"), tag
}
