package argocd

import (
	"slices"

	"fleetgen/internal/kube/manifest"
)

// Finalizer makes the deletion of an Application delete all that it has deployed.
const Finalizer = "resources-finalizer.argocd.argoproj.io"

// IsApplication reports whether id is that of an Argo CD Application.
func IsApplication(id manifest.ID) bool { return id.Group == Group && id.Kind == ApplicationKind }

// HasFinalizer reports whether an Application has [Finalizer], in any of its forms.
func HasFinalizer(application manifest.Object) bool {
	finalizers := manifest.ListAt(application.Fields, "metadata", "finalizers")
	return slices.ContainsFunc(finalizers, func(name manifest.Value) bool {
		return name == Finalizer || name == Finalizer+"/foreground" || name == Finalizer+"/background"
	})
}

// HasSources reports whether an Application has a list of sources. The template writes one only for charts.
func HasSources(application manifest.Object) bool {
	return manifest.At(application.Fields, "spec", "sources") != nil
}
