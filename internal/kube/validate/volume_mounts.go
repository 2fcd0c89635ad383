package validate

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// volumeNamed returns the pod's volume of that name, or reports that there is none.
func (c container) volumeNamed(at *place, name string) *corev1.Volume {
	if !at.require(name != "") {
		return nil
	}
	i := slices.IndexFunc(c.pod.Volumes, func(volume corev1.Volume) bool { return volume.Name == name })
	if i < 0 {
		at.conflict(c.podAt.child("volumes"), "is %q, but the pod has no volume of that name", name)
		return nil
	}
	return &c.pod.Volumes[i]
}

func (c container) checkMounts() {
	paths := unique{}
	for i, mount := range c.VolumeMounts {
		at := c.at.child("volumeMounts").index(i)
		c.volumeNamed(at.child("name"), mount.Name)
		if at.child("mountPath").require(mount.MountPath != "") {
			paths.add(at.child("mountPath"), mount.MountPath)
		}
		optional(at.child("subPath"), mount.SubPath, descendingPath)
		optional(at.child("subPathExpr"), mount.SubPathExpr, descendingPath)
		if mount.SubPath != "" && mount.SubPathExpr != "" {
			excludes(at, "subPathExpr", "subPath")
		}
		propagation, recursive := at.child("mountPropagation"), at.child("recursiveReadOnly")
		optionalOneOf(propagation, mount.MountPropagation, "None", "HostToContainer", "Bidirectional")
		mode := ptr.Deref(mount.MountPropagation, corev1.MountPropagationNone)
		if mode == corev1.MountPropagationBidirectional && !c.isPrivileged() {
			propagation.conflict(c.at.child("securityContext", "privileged"),
				"can be Bidirectional only in a privileged container")
		}
		optionalOneOf(recursive, mount.RecursiveReadOnly, "Disabled", "IfPossible", "Enabled")
		switch {
		case mount.RecursiveReadOnly == nil, *mount.RecursiveReadOnly == corev1.RecursiveReadOnlyDisabled:
		case !mount.ReadOnly:
			forbiddenBy(recursive, at.child("readOnly"), "readOnly is not true")
		case mode != corev1.MountPropagationNone:
			forbiddenBy(recursive, propagation, "mountPropagation is not None")
		}
	}
}

func (c container) checkDevices() {
	names, paths := unique{}, unique{}
	for i, device := range c.VolumeDevices {
		at := c.at.child("volumeDevices").index(i)
		volume := c.volumeNamed(at.child("name"), device.Name)
		if volume != nil && volume.PersistentVolumeClaim == nil && volume.Ephemeral == nil {
			at.child("name").refuse("must name a persistentVolumeClaim or ephemeral volume")
		}
		names.add(at.child("name"), device.Name)
		pathWithoutBackstep(at.child("devicePath"), device.DevicePath)
		paths.add(at.child("devicePath"), device.DevicePath)
		for j, mount := range c.VolumeMounts {
			if mount.Name == device.Name || mount.MountPath == device.DevicePath {
				at.conflict(c.at.child("volumeMounts").index(j), "cannot share its name or path with a volume mount")
			}
		}
	}
}
