package diff

import (
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// downgrades judges the changed field key of a map, which itself stands under the key parent.
func downgrades(parent, key string, before, after map[string]manifest.Value) []Danger {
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
	var image, chart bool
	switch {
	case name == "helm.values":
		return downgradesInValues(old, updated)
	case endsWith("image.tag", "imagetag", "image_tag", ".newtag", "image.version"),
		key == "tag" && (after["repository"] != nil || after["image"] != nil):
		image = same("registry", "repository", "repo", "image", "name", "newName") && goesDown(old, updated)
	case endsWith("image", "imagename", "image.reference"), parent == "images":
		image = imageGoesDown(old, updated)
	case key == "images":
		image = anyImageGoesDown(before[key], after[key])
	case key == "targetRevision", key == "chartVersion", key == "version" && (after["chart"] != nil || parent == "chart"):
		chart = same("repoURL", "repo", "repository", "chart", "path") && goesDown(old, updated)
	}
	switch {
	case image:
		return []Danger{{"downgrade", "the image version goes down"}}
	case chart:
		return []Danger{{"downgrade", "the chart or source version goes down"}}
	}
	return nil
}

// downgradesInValues looks into Helm values that are given as text.
func downgradesInValues(before, after string) []Danger {
	old, updated := parseSide("values.yaml", []byte(before)), parseSide("values.yaml", []byte(after))
	for _, field := range (place{}).compare(old.lone(), updated.lone()) {
		if len(field.Dangers) > 0 {
			return field.Dangers
		}
	}
	return nil
}

// anyImageGoesDown compares each repository's images apart, so that a move within the list hides nothing.
func anyImageGoesDown(before, after manifest.Value) bool {
	imagesAfter := imagesByRepository(after)
	for repository, old := range imagesByRepository(before) {
		updated := imagesAfter[repository]
		for _, at := range align(old, updated).list() {
			if at.common() && imageGoesDown(scalarText(old[at.old]), scalarText(updated[at.new])) {
				return true
			}
		}
	}
	return false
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
	repository, _, _ = strings.Cut(image, "@")
	// A colon before the last slash belongs to the registry's port.
	if colon := strings.LastIndexByte(repository, ':'); colon > strings.LastIndexByte(repository, '/') {
		repository, tag = repository[:colon], repository[colon+1:]
	}
	return strings.TrimPrefix(strings.TrimPrefix(repository, "docker.io/"), "library/"), tag
}
