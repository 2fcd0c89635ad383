package argocd

import (
	"slices"
	"strconv"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// The annotations that make an object a hook. Argo CD's own hides Helm's.
const (
	HookAnnotation     = "argocd.argoproj.io/hook"
	HelmHookAnnotation = "helm.sh/hook"
)

const (
	helmWeightAnnotation = "helm.sh/hook-weight"
	crdInstall           = "crd-install" // Helm 2's mark for a CRD, which Argo CD treats as an ordinary object
)

// IsHook reports whether Argo CD runs the object during a sync, instead of keeping it in sync.
func IsHook(object manifest.Object) bool {
	helmHook := Annotation(object, HelmHookAnnotation)
	return helmHook != "" && helmHook != crdInstall || Annotation(object, HookAnnotation) != ""
}

// IsIgnoredHook reports whether the object is only a Helm test or rollback hook, which Argo CD never runs.
func IsIgnoredHook(object manifest.Object) bool {
	if Annotation(object, HookAnnotation) != "" {
		return false
	}
	for hook := range strings.SplitSeq(Annotation(object, HelmHookAnnotation), ",") {
		if !strings.Contains(hook, "test") && !strings.Contains(hook, "rollback") {
			return false
		}
	}
	return true
}

// Hooks lists when the object is run, in Argo CD's words or in Helm's.
func Hooks(object manifest.Object) []string {
	if hooks := AnnotationList(object, HookAnnotation); len(hooks) > 0 {
		return hooks
	}
	hooks := AnnotationList(object, HelmHookAnnotation)
	return slices.DeleteFunc(hooks, func(hook string) bool { return hook == crdInstall })
}

// Wave is an object's sync wave within its Application. One that is no number counts as 0.
func Wave(object manifest.Object) int {
	text := Annotation(object, SyncWaveAnnotation)
	if text == "" {
		text = Annotation(object, helmWeightAnnotation)
	}
	wave, _ := strconv.Atoi(text)
	return wave
}
