package argocd

import (
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// Method is how a sync writes an object.
type Method int

// The methods.
const (
	ClientSideApply Method = iota
	ServerSideApply
	Replace
)

// Apply is the kind of apply that one object gets.
type Apply struct {
	Method Method
	// Force makes a replace delete the object first, always, and a client-side apply do so if its patch is refused.
	// A server-side apply fails with it.
	Force bool
}

// ApplyOf says how the Application writes an object. live is the zero Object if there is none yet, or it is not known.
// Replace and Force count on either version. Force is no option of an Application.
func (a Application) ApplyOf(object, live manifest.Object) Apply {
	asked := func(option string) bool { return hasOwnOption(object, option) || hasOwnOption(live, option) }
	apply := Apply{Force: asked("Force=true")}
	switch {
	case a.HasOption("Replace=true") || asked("Replace=true"):
		apply.Method = Replace
	case hasOwnOption(object, "ServerSideApply=false"):
	case a.HasOption("ServerSideApply=true") || hasOwnOption(object, "ServerSideApply=true"):
		apply.Method = ServerSideApply
	}
	return apply
}

// Prunes reports whether an automated sync deletes a live object that the Application no longer renders,
// if need be after a confirmation.
func (a Application) Prunes(live manifest.Object) bool {
	return a.Prune && !IsCRD(live.ID) && !IsHook(live) && a.option(live, "Prune") != "false"
}

// Uninstalls reports whether deleting the Application deletes a live object, if need be after a confirmation.
func (a Application) Uninstalls(live manifest.Object) bool {
	return a.Cascades && !IsCRD(live.ID) && a.option(live, "Delete") != "false" &&
		!slices.Contains(AnnotationList(live, "helm.sh/resource-policy"), "keep")
}

// IsCRD reports whether id is that of a CustomResourceDefinition. Argo CD neither marks nor deletes those.
func IsCRD(id manifest.ID) bool {
	return id.Group == "apiextensions.k8s.io" && id.Kind == "CustomResourceDefinition"
}

// option is the value of a sync option for which the object's annotation wins over the Application.
func (a Application) option(object manifest.Object, name string) string {
	for _, option := range slices.Concat(AnnotationList(object, SyncOptionsAnnotation), a.SyncOptions) {
		if value, found := strings.CutPrefix(option, name+"="); found {
			return value
		}
	}
	return ""
}

func hasOwnOption(object manifest.Object, option string) bool {
	return slices.Contains(AnnotationList(object, SyncOptionsAnnotation), option)
}
