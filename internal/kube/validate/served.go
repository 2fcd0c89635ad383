package validate

import (
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/violation"
)

// Unserved says why the cluster does not serve an object's kind in its API version.
// It is nil if the cluster does, and for a custom resource.
func Unserved(object manifest.Object, options Options) *violation.Violation {
	apiVersion, kind := manifest.TextAt(object.Fields, "apiVersion"), object.ID.Kind
	release := options.Version.orDefault()
	listed := slices.Contains(options.APIVersions, apiVersion) || slices.Contains(options.APIVersions, apiVersion+"/"+kind)
	refuse := func(field, remedy, format string, args ...any) *violation.Violation {
		message := fmt.Sprintf(format, args...)
		return &violation.Violation{Field: fieldpath.Path{{Key: field}}, Message: message, Remedy: remedy}
	}
	i := slices.IndexFunc(apis, func(a api) bool { return a.version == apiVersion && a.has(kind) })
	if i >= 0 {
		switch a := apis[i]; {
		case a.removed != 0 && release >= a.removed: // even if listed: the list may be from before an upgrade
			return refuse("apiVersion", replacement(object.ID, release),
				"%s has no %s since Kubernetes %s, and the cluster runs %s", apiVersion, kind, a.removed, release)
		case listed || a.servedBy(release):
			return nil
		case release < a.from:
			return refuse("apiVersion", replacement(object.ID, release),
				"%s has no %s before Kubernetes %s, and the cluster runs %s", apiVersion, kind, a.from, release)
		}
		remedy := "If the cluster turns it on, list it in the cluster's apiVersions. " + replacement(object.ID, release)
		return refuse("apiVersion", strings.TrimSpace(remedy), "%s is off by default in Kubernetes %s", apiVersion, release)
	}

	// The group of a custom resource has a dot in it.
	builtIn := slices.ContainsFunc(apis, func(a api) bool { return a.group() == object.ID.Group })
	if !builtIn && strings.Contains(object.ID.Group, ".") {
		return nil
	}
	var kinds []string
	for _, a := range apis {
		if a.version == apiVersion {
			kinds = append(kinds, strings.Fields(a.kinds)...)
		}
	}
	// To list a built-in version does not vouch for each misspelt kind in it.
	if release > newestKnown || listed && kinds == nil || slices.Contains(options.APIVersions, apiVersion+"/"+kind) {
		return nil
	}
	if meant, found := problem.Typo(kind, kinds); found && replacement(object.ID, release) == "" {
		return refuse("kind", "Did you mean `"+meant+"`?", "%s is not a kind of %s", quote(kind), apiVersion)
	}
	return refuse("apiVersion", replacement(object.ID, release),
		"%s has no kind %s in Kubernetes %s", quote(apiVersion), quote(kind), release)
}

// replacement names a version that does serve the kind, in the same group if there is one.
func replacement(id manifest.ID, release Version) string {
	if id.Kind == "PodSecurityPolicy" && release >= 25 {
		return "Label the Namespace with a Pod Security level instead."
	}
	found := ""
	for _, a := range apis {
		if !a.has(id.Kind) || !a.servedBy(release) {
			continue
		}
		if a.group() == id.Group {
			return "Use " + a.version + "."
		}
		if found == "" {
			found = "Use " + a.version + "."
		}
	}
	return found
}

func (a api) group() string {
	return a.version[:max(0, strings.Index(a.version, "/"))]
}

func (a api) has(kind string) bool {
	return slices.Contains(strings.Fields(a.kinds), kind)
}

// servedBy reports whether a release serves the kinds with its default settings.
func (a api) servedBy(release Version) bool {
	// Since 1.24 a new beta is off, unless it follows a beta that was on.
	newBeta := strings.Contains(a.version, "beta") && a.from >= 24 && a.kinds != flowKinds
	off := newBeta || strings.Contains(a.version, "alpha")
	return !off && release >= a.from && (a.removed == 0 || release < a.removed)
}
