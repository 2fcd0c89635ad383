package argocd

import (
	"strings"

	"fleetgen/internal/kube/manifest"
)

// How Argo CD marks the objects that it manages.
const (
	TrackingAnnotation = "argocd.argoproj.io/tracking-id"
	TrackingLabel      = "app.kubernetes.io/instance"
)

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
