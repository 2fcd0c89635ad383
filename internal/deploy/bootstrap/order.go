package bootstrap

import (
	"cmp"
	"slices"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// phase is when in a sync Argo CD applies an object.
type phase int

const (
	noHook phase = iota
	preSync
	duringSync
	later // after the workloads are healthy, on failure, on deletion, or never
)

func phaseOf(object manifest.Object) phase {
	hooks := argocd.Hooks(object)
	switch {
	case len(hooks) == 0:
		return noHook
	case object.ID.Name == "", slices.Contains(hooks, "Skip"): // a generated name would be new on every run
		return later
	case slices.Contains(hooks, "PreSync"), slices.Contains(hooks, "pre-install"), slices.Contains(hooks, "pre-upgrade"):
		return preSync
	case slices.Contains(hooks, "Sync"):
		return duringSync
	}
	return later
}

func isNamespace(id manifest.ID) bool { return id.Group == "" && id.Kind == "Namespace" }

// IsFoundation reports whether the step is a Namespace or a CRD, which come before all waves.
func (s *Step) IsFoundation() bool { return isNamespace(s.object.ID) || argocd.IsCRD(s.object.ID) }

func inOrder(a, b *Step) int {
	return cmp.Or(
		cmp.Compare(a.stage(), b.stage()),
		cmp.Compare(a.Wave, b.Wave),
		firstIf(phaseOf(a.object) == preSync, phaseOf(b.object) == preSync),
		cmp.Compare(argocd.Wave(a.object), argocd.Wave(b.object)),
		cmp.Compare(rankOf(a.object.ID), rankOf(b.object.ID)),
	)
}

func firstIf(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// stage puts Namespaces first, then CRDs, then the leaves' other objects, and the root Application last.
func (s *Step) stage() int {
	switch {
	case isNamespace(s.object.ID):
		return 0
	case argocd.IsCRD(s.object.ID):
		return 1
	case s.Leaf != "":
		return 2
	}
	return 3
}

// rankOf puts what Pods refer to before workloads, and last what makes the server call a Pod.
func rankOf(id manifest.ID) int {
	switch id.Kind {
	case "ServiceAccount", "Secret", "ConfigMap", "Role", "ClusterRole", "PriorityClass", "RuntimeClass",
		"StorageClass", "ResourceQuota", "LimitRange", "NetworkPolicy":
		return 0
	case "RoleBinding", "ClusterRoleBinding", "PersistentVolume", "PersistentVolumeClaim", "Service":
		return 1
	case "APIService", "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration":
		return 3
	}
	return 2
}
