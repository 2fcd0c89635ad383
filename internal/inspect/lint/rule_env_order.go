package lint

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// envReference matches `$(NAME)`, and also `$$`, so that an escaped one is passed over.
var envReference = regexp.MustCompile(`\$\$|\$\(([^)]*)\)`)

// envOrder finds a `$(NAME)` that comes before its variable. One that names no variable at all may be meant for
// a shell. A container's command and args see every variable, so they have no order to get wrong.
func envOrder(o *object, c *cluster) (flaws []flaw) {
	pod, podPath := o.pod()
	for _, list := range []string{"initContainers", "containers"} {
		for i, container := range manifest.ListAt(pod, "spec", list) {
			flaws = append(flaws, earlyReferences(o, c, container, entryOf(below(podPath, "spec", list), i))...)
		}
	}
	return flaws
}

func earlyReferences(o *object, c *cluster, container manifest.Value, path fieldpath.Path) (flaws []flaw) {
	env := manifest.ListAt(container, "env")
	for i, variable := range env {
		for _, match := range envReference.FindAllStringSubmatch(manifest.TextAt(variable, "value"), -1) {
			name := match[1]
			defined := slices.IndexFunc(env, func(other manifest.Value) bool { return manifest.TextAt(other, "name") == name })
			if name == "" || defined < i || mayComeFromEnvFrom(o, c, container, name) {
				continue
			}
			found := flaw{
				field: below(entryOf(below(path, "env"), i), "value"),
				message: fmt.Sprintf("%s uses $(%s) in %s before it is defined, so the text stays as it is",
					o, name, manifest.TextAt(variable, "name")),
				remedy: fmt.Sprintf("Kubernetes expands only earlier variables, and `new` adds to the end. "+
					"Define %s first, if need be in a layer above. For the text itself, write `$$(%[1]s)`.", name),
			}
			if defined == i {
				found.remedy = "A variable cannot extend itself: Kubernetes does not see the image's. Write the whole value."
			} else {
				found.other = entryOf(below(path, "env"), defined)
			}
			flaws = append(flaws, found)
		}
	}
	return flaws
}

// mayComeFromEnvFrom takes a source whose keys are not known to have every key.
func mayComeFromEnvFrom(o *object, c *cluster, container manifest.Value, variable string) bool {
	return slices.ContainsFunc(manifest.ListAt(container, "envFrom"), func(source manifest.Value) bool {
		key, hasPrefix := strings.CutPrefix(variable, manifest.TextAt(source, "prefix"))
		kind, name := configMapKind, manifest.TextAt(source, "configMapRef", "name")
		if name == "" {
			kind, name = secretKind, manifest.TextAt(source, "secretRef", "name")
		}
		var keys []string
		for _, other := range c.beside(o, "", kind) {
			if other.ID.Name == name {
				keys = slices.AppendSeq(keys, maps.Keys(manifest.MapAt(other.Fields, "data")))
				keys = slices.AppendSeq(keys, maps.Keys(manifest.MapAt(other.Fields, "stringData")))
			}
		}
		return hasPrefix && (len(keys) == 0 || slices.Contains(keys, key))
	})
}
