package validate

import (
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

func checkVolumes(list *place, volumes []corev1.Volume) {
	names := unique{}
	for i := range volumes {
		at, volume := list.index(i), &volumes[i]
		dnsLabel(at.child("name"), volume.Name)
		names.add(at.child("name"), volume.Name)
		// With no source, it is an emptyDir.
		atMostOne(at, choicesOf(&volume.VolumeSource)...)
		checkVolumeSource(at, &volume.VolumeSource)
		checkFileVolume(at, &volume.VolumeSource)
		checkDriverVolume(at, &volume.VolumeSource)
	}
}

func checkVolumeSource(at *place, source *corev1.VolumeSource) {
	if dir := source.EmptyDir; dir != nil && dir.SizeLimit != nil {
		notNegativeQuantity(at.child("emptyDir", "sizeLimit"), *dir.SizeLimit)
	}
	if host := source.HostPath; host != nil {
		pathWithoutBackstep(at.child("hostPath", "path"), host.Path)
		oneOf(at.child("hostPath", "type"), ptr.Deref(host.Type, ""), "",
			"Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket", "CharDevice", "BlockDevice")
	}
	if claim := source.PersistentVolumeClaim; claim != nil {
		at.child("persistentVolumeClaim", "claimName").require(claim.ClaimName != "")
	}
	if nfs := source.NFS; nfs != nil {
		at.child("nfs", "server").require(nfs.Server != "")
		if !path.IsAbs(nfs.Path) {
			at.child("nfs", "path").refuse("must be an absolute path")
		}
	}
	if csi := source.CSI; csi != nil {
		dnsSubdomain(at.child("csi", "driver"), strings.ToLower(csi.Driver))
		if len(csi.Driver) > 63 {
			at.child("csi", "driver").refuse("must be at most 63 characters")
		}
		if secret := csi.NodePublishSecretRef; secret != nil {
			dnsSubdomain(at.child("csi", "nodePublishSecretRef", "name"), secret.Name)
		}
	}
	if ephemeral := source.Ephemeral; ephemeral != nil {
		at := at.child("ephemeral", "volumeClaimTemplate")
		if template := ephemeral.VolumeClaimTemplate; at.require(template != nil) {
			checkEphemeralClaim(at, template)
		}
	}
}

func checkEphemeralClaim(at *place, template *corev1.PersistentVolumeClaimTemplate) {
	labels(at.child("metadata", "labels"), template.Labels)
	annotations(at.child("metadata", "annotations"), template.Annotations)
	allowed := metav1.ObjectMeta{Labels: template.Labels, Annotations: template.Annotations}
	if !equality.Semantic.DeepEqual(template.ObjectMeta, allowed) {
		at.child("metadata").refuse("can have only labels and annotations")
	}
	claimSpec(at.child("spec"), &template.Spec)
}

// checkFileVolume checks the volumes whose files the kubelet writes.
func checkFileVolume(volume *place, source *corev1.VolumeSource) {
	if configMap := source.ConfigMap; configMap != nil {
		at := volume.child("configMap")
		at.child("name").require(configMap.Name != "")
		checkFileMode(at.child("defaultMode"), configMap.DefaultMode)
		checkKeyFiles(at.child("items"), configMap.Items)
	}
	if secret := source.Secret; secret != nil {
		at := volume.child("secret")
		at.child("secretName").require(secret.SecretName != "")
		checkFileMode(at.child("defaultMode"), secret.DefaultMode)
		checkKeyFiles(at.child("items"), secret.Items)
	}
	if downward := source.DownwardAPI; downward != nil {
		at := volume.child("downwardAPI")
		checkFileMode(at.child("defaultMode"), downward.DefaultMode)
		checkDownwardFiles(at.child("items"), downward.Items)
	}
	if projected := source.Projected; projected != nil {
		at := volume.child("projected")
		checkFileMode(at.child("defaultMode"), projected.DefaultMode)
		paths := unique{}
		for i := range projected.Sources {
			checkProjection(at.child("sources").index(i), &projected.Sources[i], paths)
		}
	}
}

func checkProjection(at *place, source *corev1.VolumeProjection, paths unique) {
	atMostOne(at, choicesOf(source)...)
	checkKeys := func(at *place, name string, items []corev1.KeyToPath) {
		at.child("name").require(name != "")
		checkKeyFiles(at.child("items"), items)
		for i, item := range items {
			paths.add(at.child("items").index(i).child("path"), item.Path)
		}
	}
	if configMap := source.ConfigMap; configMap != nil {
		checkKeys(at.child("configMap"), configMap.Name, configMap.Items)
	}
	if secret := source.Secret; secret != nil {
		checkKeys(at.child("secret"), secret.Name, secret.Items)
	}
	if downward := source.DownwardAPI; downward != nil {
		items := at.child("downwardAPI", "items")
		checkDownwardFiles(items, downward.Items)
		for i, item := range downward.Items {
			paths.add(items.index(i).child("path"), item.Path)
		}
	}
	if token := source.ServiceAccountToken; token != nil {
		volumeFile(at.child("serviceAccountToken", "path"), token.Path)
		optionalBetween(at.child("serviceAccountToken", "expirationSeconds"), token.ExpirationSeconds, 600, 1<<32)
	}
}

func checkKeyFiles(list *place, items []corev1.KeyToPath) {
	for i, item := range items {
		at := list.index(i)
		at.child("key").require(item.Key != "")
		volumeFile(at.child("path"), item.Path)
		checkFileMode(at.child("mode"), item.Mode)
	}
}

func checkDownwardFiles(list *place, items []corev1.DownwardAPIVolumeFile) {
	for i, item := range items {
		at := list.index(i)
		volumeFile(at.child("path"), item.Path)
		checkFileMode(at.child("mode"), item.Mode)
		switch field, resource := item.FieldRef, item.ResourceFieldRef; {
		case field != nil && resource != nil:
			excludes(at, "resourceFieldRef", "fieldRef")
		case field != nil:
			checkFieldRef(at.child("fieldRef"), field,
				"metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels", "metadata.annotations")
		case resource != nil:
			at.child("resourceFieldRef", "containerName").require(resource.ContainerName != "")
			checkResourceRef(at.child("resourceFieldRef"), resource)
		default:
			at.refuse("needs one of fieldRef, resourceFieldRef")
		}
	}
}

func checkFileMode(at *place, mode *int32) {
	if mode != nil && (*mode < 0 || *mode > 0o777) {
		at.refuse("must be from 0 to 0o777, which is 511 in decimal")
	}
}

func pathWithoutBackstep(at *place, file string) {
	if at.require(file != "") && slices.Contains(strings.Split(file, "/"), "..") {
		at.refuse("%s must not have '..' as a part", quote(file))
	}
}

func descendingPath(at *place, file string) {
	if path.IsAbs(file) {
		at.refuse("%s must be a relative path", quote(file))
		return
	}
	pathWithoutBackstep(at, file)
}

// volumeFile also refuses the names that the kubelet keeps for itself.
func volumeFile(at *place, file string) {
	if strings.HasPrefix(file, "..") {
		at.refuse("%s must not begin with '..'", quote(file))
		return
	}
	descendingPath(at, file)
}
