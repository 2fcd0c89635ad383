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
	hookPolicyAnnotation = "argocd.argoproj.io/hook-delete-policy"
	helmPolicyAnnotation = "helm.sh/hook-delete-policy"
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

// IsSkipped reports whether Argo CD is told never to apply the object.
func IsSkipped(object manifest.Object) bool { return slices.Equal(Hooks(object), []string{"Skip"}) }

// IsDeleteHook reports whether the object is run when its Application is deleted.
// Argo CD puts finalizers of its own on an Application that has one.
func IsDeleteHook(object manifest.Object) bool {
	return hasEntry(object, HookAnnotation, "PreDelete", "PostDelete") ||
		hasEntry(object, HelmHookAnnotation, "pre-delete", "post-delete")
}

// isSyncHook reports whether the object is run in each sync that succeeds.
func isSyncHook(object manifest.Object) bool {
	phases := []string{"PreSync", "Sync", "PostSync", "pre-install", "pre-upgrade", "post-install", "post-upgrade"}
	return slices.ContainsFunc(Hooks(object), func(hook string) bool { return slices.Contains(phases, hook) })
}

// hookStays reports whether a sync hook is still there, under its name, after it has succeeded.
func hookStays(hook manifest.Object) bool {
	return isSyncHook(hook) && manifest.TextAt(hook.Fields, "metadata", "name") != "" &&
		!hasEntry(hook, hookPolicyAnnotation, "HookSucceeded") && !hasEntry(hook, helmPolicyAnnotation, "hook-succeeded")
}

// hookIsReplaced reports whether the object of a hook's last run is deleted before the next.
func hookIsReplaced(hook manifest.Object) bool {
	return Annotation(hook, hookPolicyAnnotation)+Annotation(hook, helmPolicyAnnotation) == "" ||
		hasEntry(hook, hookPolicyAnnotation, "BeforeHookCreation") ||
		hasEntry(hook, helmPolicyAnnotation, "before-hook-creation")
}

func hasEntry(object manifest.Object, annotation string, wanted ...string) bool {
	isWanted := func(entry string) bool { return slices.Contains(wanted, entry) }
	return slices.ContainsFunc(AnnotationList(object, annotation), isWanted)
}
