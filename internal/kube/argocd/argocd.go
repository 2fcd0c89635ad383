// Package argocd holds the facts about Argo CD that several commands rely on: its names, marks and hooks.
package argocd

import (
	"strings"

	"fleetgen/internal/kube/manifest"
)

// Argo CD's API.
const (
	Group           = "argoproj.io"
	APIVersion      = Group + "/v1alpha1"
	ApplicationKind = "Application"
)

// The cluster that Argo CD runs in, which it knows without being told.
const (
	InClusterName   = "in-cluster"
	InClusterServer = "https://kubernetes.default.svc"
)

const (
	// DefaultNamespace is where Argo CD is usually installed.
	DefaultNamespace = "argocd"
	// ApplicationsDir is the folder of the output directory that holds the leaves' Applications.
	ApplicationsDir = "_argocd"
	// FieldManager is the name under which Argo CD writes objects.
	FieldManager = "argocd-controller"
	// SecretTypeLabel marks a Secret that describes a cluster or a repository.
	SecretTypeLabel = "argocd.argoproj.io/secret-type"
)

// The annotations that Argo CD reads or writes.
const (
	CompareOptionsAnnotation = "argocd.argoproj.io/compare-options"
	InstallationAnnotation   = "argocd.argoproj.io/installation-id"
	RefreshAnnotation        = "argocd.argoproj.io/refresh"
	SyncOptionsAnnotation    = "argocd.argoproj.io/sync-options"
	SyncWaveAnnotation       = "argocd.argoproj.io/sync-wave"
	// LastAppliedAnnotation holds the whole object as a client-side apply sent it, by Argo CD or by kubectl.
	LastAppliedAnnotation = "kubectl.kubernetes.io/last-applied-configuration"
)

// Annotation is empty if the object does not have it.
func Annotation(object manifest.Object, name string) string {
	return manifest.TextAt(object.Fields, "metadata", "annotations", name)
}

// AnnotationList reads an annotation whose entries are separated by commas.
func AnnotationList(object manifest.Object, name string) (entries []string) {
	for entry := range strings.SplitSeq(Annotation(object, name), ",") {
		entry = strings.TrimSpace(entry)
		if entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}
