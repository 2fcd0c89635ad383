package validate

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

func persistentVolumeClaim(root *place, claim *corev1.PersistentVolumeClaim) {
	spec := claim.Spec
	// For a claim itself, the server drops an older kind of source that it does not know.
	if source := spec.DataSource; source != nil && spec.DataSourceRef == nil {
		groupKind := ptr.Deref(source.APIGroup, "") + "/" + source.Kind
		if groupKind != "/PersistentVolumeClaim" && groupKind != "snapshot.storage.k8s.io/VolumeSnapshot" {
			spec.DataSource = nil
		}
	}
	// It also drops a source in another namespace, unless a feature gate is on.
	if spec.DataSourceRef != nil && ptr.Deref(spec.DataSourceRef.Namespace, "") != "" {
		spec.DataSourceRef = nil
	}
	claimSpec(root.child("spec"), &spec)
}

// claimSpec also serves the claim templates of StatefulSets and of ephemeral volumes.
func claimSpec(at *place, spec *corev1.PersistentVolumeClaimSpec) {
	accessModes(at.child("accessModes"), spec.AccessModes)
	labelSelector(at.child("selector"), spec.Selector)
	storage, requested := spec.Resources.Requests[corev1.ResourceStorage]
	if request := at.child("resources", "requests", "storage"); request.require(requested) {
		positiveQuantity(request, storage)
	}
	optional(at.child("storageClassName"), ptr.Deref(spec.StorageClassName, ""), dnsSubdomain)
	optional(at.child("volumeAttributesClassName"), ptr.Deref(spec.VolumeAttributesClassName, ""), dnsSubdomain)
	optionalOneOf(at.child("volumeMode"), spec.VolumeMode, "Block", "Filesystem")

	source, ref := spec.DataSource, spec.DataSourceRef
	if source != nil {
		dataSource(at.child("dataSource"), ptr.Deref(source.APIGroup, ""), source.Kind, source.Name)
	}
	if ref != nil {
		dataSource(at.child("dataSourceRef"), ptr.Deref(ref.APIGroup, ""), ref.Kind, ref.Name)
		optional(at.child("dataSourceRef", "namespace"), ptr.Deref(ref.Namespace, ""), dnsLabel)
	}
	if source == nil || ref == nil {
		return
	}
	if !ptr.Equal(source.APIGroup, ref.APIGroup) || source.Kind != ref.Kind || source.Name != ref.Name {
		at.child("dataSource").conflict(at.child("dataSourceRef"), "must name the same object as dataSourceRef")
	}
}

func accessModes(at *place, modes []corev1.PersistentVolumeAccessMode) {
	at.require(len(modes) > 0)
	single := slices.Index(modes, corev1.ReadWriteOncePod)
	for i, mode := range modes {
		oneOf(at.index(i), mode, "ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod")
		if single >= 0 && mode != corev1.ReadWriteOncePod {
			at.index(i).conflict(at.index(single), "cannot be listed beside ReadWriteOncePod")
		}
	}
}

func dataSource(at *place, group, kind, name string) {
	at.child("name").require(name != "")
	optional(at.child("apiGroup"), group, dnsSubdomain)
	if at.child("kind").require(kind != "") && group == "" && kind != "PersistentVolumeClaim" {
		at.child("kind").conflict(at.child("apiGroup"), "must be PersistentVolumeClaim unless apiGroup is set")
	}
}
