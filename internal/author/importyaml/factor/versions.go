package factor

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

var (
	versionFields = []string{"tag", "digest", "version", "targetRevision", "chart"}
	// versionText finds a dotted number or a hash, and so not the v1 of an API or of a traffic subset.
	versionText = regexp.MustCompile(`\d\.\d|[0-9a-f]{7}`)

	// These leave out placeholders such as ${TAG}, which something else fills in.
	imageName    = regexp.MustCompile(`^\w[\w.:-]*(/[\w.-]+)*$`)
	imageVersion = regexp.MustCompile(`^(\w[\w.-]{0,127}|(\w[\w.-]{0,127}@)?sha256:[0-9a-f]{64})$`)
)

// isVersion reports whether a field's value says which release runs. A label such as app.kubernetes.io/version
// only describes one, and is on many objects, so it counts only if it varies between leaves.
func isVersion(field string, value scalar, varies bool) bool {
	if !value.isString {
		return false
	}
	if field == "image" {
		_, version := splitImage(value.text)
		return version != ""
	}
	name := field[strings.LastIndexByte(field, '/')+1:]
	return slices.Contains(versionFields, name) && (name == field || varies) && versionText.MatchString(value.text)
}

// withoutVersions returns what an env may share with others. The versions are left undecided.
func withoutVersions(n *node) *node {
	if n.version {
		return &node{}
	}
	shared := *n
	shared.fields = maps.Clone(n.fields)
	shared.items = slices.Clone(n.items)
	for key, field := range n.fields {
		shared.fields[key] = withoutVersions(field)
	}
	for i, item := range n.items {
		if item.form != scalarForm { // a list cannot have a gap
			shared.items[i] = withoutVersions(item)
		}
	}
	return &shared
}

// splitImage returns an image's name, and its version as `imageTags` takes it: a tag, a digest or both.
func splitImage(image string) (name, version string) {
	name, _ = diff.CutImageTag(image)
	if name == image {
		return name, ""
	}
	return name, image[len(name)+1:]
}

// takeImageTags moves the version of each image out of the containers, unless some leaf runs two versions of it.
func (a *app) takeImageTags() {
	versions := map[string]map[tree.ID]string{}
	containers := map[string][]fields{}
	unfit := map[string]bool{}
	for _, it := range a.objects {
		if IsEncrypted(it.Object) {
			continue
		}
		for _, container := range containersOf(it.Object) {
			name, version := splitImage(manifest.TextAt(container, "image"))
			if versions[name] == nil {
				versions[name] = map[tree.ID]string{}
			}
			other, seen := versions[name][it.leaf]
			if !imageName.MatchString(name) || !imageVersion.MatchString(version) || seen && other != version {
				unfit[name] = true
			}
			versions[name][it.leaf] = version
			containers[name] = append(containers[name], container)
		}
	}
	for name := range versions {
		if unfit[name] {
			continue
		}
		a.settings[setting{block: imageTagsBlock, key: name}] = versions[name]
		for _, container := range containers[name] {
			container["image"] = name
		}
	}
}
