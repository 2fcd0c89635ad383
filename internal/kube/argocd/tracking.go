package argocd

import (
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// How Argo CD marks the objects that it manages.
const (
	TrackingAnnotation = "argocd.argoproj.io/tracking-id"
	TrackingLabel      = "app.kubernetes.io/instance"
)

// ReplaceManager is the field manager of a sync with Replace=true, and of the controller's edits to Applications.
const ReplaceManager = "argocd-application-controller"

// BootstrapAnnotation names the Application for which bootstrap applied an object. The object's first sync removes it.
const BootstrapAnnotation = "fleetgen/bootstrapped.v1"

// usualCustomLabel is the `application.instanceLabelKey` that Argo CD's manual and its chart suggest.
const usualCustomLabel = "argocd.argoproj.io/instance"

const maxLabelValue = 63

// InstanceLabels returns the labels of a live object that are Argo CD's marks, whichever key it was told to use:
// those that git lacks, and that name the object's Application. application is zero if it is not known.
func InstanceLabels(live, rendered manifest.Object, application manifest.ID) (keys []string) {
	var names []string
	if application.Name != "" {
		names = TrackingNames(application)
	}
	if tracking, tracked := TrackingOf(live.ID, live.Fields); tracked && !tracking.ByLabel {
		names = append(names, tracking.Application)
	}
	labels := manifest.MapAt(live.Fields, "metadata", "labels")
	for _, key := range manifest.Keys(labels) {
		isValue := func(name string) bool {
			return labels[key] == strings.TrimRight(name[:min(len(name), maxLabelValue)], "-_.")
		}
		isRendered := manifest.At(rendered.Fields, "metadata", "labels", key) != nil
		if !isRendered && (key == usualCustomLabel || slices.ContainsFunc(names, isValue)) {
			keys = append(keys, key)
		}
	}
	return keys
}

// Tracking is Argo CD's mark on a live object.
type Tracking struct {
	// Application is its name, or namespace_name if it lives outside Argo CD's namespace.
	Application string
	// ByLabel means that there is only the label, which many charts also set by themselves.
	ByLabel bool
}

// TrackingNames are the two names by which a mark may refer to an Application.
func TrackingNames(application manifest.ID) []string {
	return []string{application.Name, application.Namespace + "_" + application.Name}
}

// TrackingOf reads the mark of the live object with the given ID.
// An annotation that names another object is a copy made by some controller, and marks nothing.
func TrackingOf(id manifest.ID, live manifest.Value) (Tracking, bool) {
	if text, has := manifest.At(live, "metadata", "annotations", TrackingAnnotation).(string); has {
		application, named, valid := parseTrackingID(text)
		if id.Namespace == "" { // Argo CD writes the destination namespace for a cluster-scoped object
			named.Namespace = ""
		}
		if !valid || named != id {
			return Tracking{}, false
		}
		return Tracking{Application: application}, true
	}
	label := manifest.TextAt(live, "metadata", "labels", TrackingLabel)
	return Tracking{Application: label, ByLabel: label != ""}, label != ""
}

// parseTrackingID reads APP:GROUP/KIND:NAMESPACE/NAME. The name may hold colons, as those of roles do.
func parseTrackingID(text string) (application string, id manifest.ID, valid bool) {
	parts := strings.SplitN(text, ":", 3)
	if len(parts) != 3 {
		return "", id, false
	}
	var hasKind, hasName bool
	id.Group, id.Kind, hasKind = strings.Cut(parts[1], "/")
	id.Namespace, id.Name, hasName = strings.Cut(parts[2], "/")
	return parts[0], id, parts[0] != "" && hasKind && hasName
}
