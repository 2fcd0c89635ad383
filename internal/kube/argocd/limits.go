package argocd

import (
	"slices"

	"fleetgen/internal/kube/manifest"
)

const (
	// MaxDirectoryBytes is the default of the repo server's --max-combined-directory-manifests-size.
	MaxDirectoryBytes = 10_000_000
	// MaxApplicationName lets .argocd-source-NAME.yaml, which the repo server looks for, be a file's name.
	MaxApplicationName = 255 - len(".argocd-source-.yaml")
	// SkipFileMarker makes the repo server pass over a file that holds it anywhere.
	SkipFileMarker = "+argocd:skip-file-rendering"
)

// HasSyncOption reports whether the object or its Application asks for an option, such as "Replace=true".
func HasSyncOption(application, object manifest.Object, option string) bool {
	return hasOwnOption(object, option) || ReadApplication(application).HasOption(option)
}

// AppliesServerSide reports whether an Application syncs the object with a server-side apply.
func AppliesServerSide(application, object manifest.Object) bool {
	return ReadApplication(application).ApplyOf(object, manifest.Object{}).Method == ServerSideApply
}

// DiffsServerSide reports whether an Application asks for the server's diff. The controller can make that its default.
func DiffsServerSide(application manifest.Object) bool {
	options := AnnotationList(application, CompareOptionsAnnotation)
	return slices.Contains(options, "ServerSideDiff=true") && !slices.Contains(options, "ServerSideDiff=false")
}
