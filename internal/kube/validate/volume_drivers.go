package validate

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// checkDriverVolume checks what the storage drivers from before CSI need. Most are deprecated, so it stops at that.
func checkDriverVolume(at *place, source *corev1.VolumeSource) {
	if disk := source.GCEPersistentDisk; disk != nil {
		at.child("gcePersistentDisk", "pdName").require(disk.PDName != "")
		between(at.child("gcePersistentDisk", "partition"), disk.Partition, 0, 255)
	}
	if disk := source.AWSElasticBlockStore; disk != nil {
		at.child("awsElasticBlockStore", "volumeID").require(disk.VolumeID != "")
		between(at.child("awsElasticBlockStore", "partition"), disk.Partition, 0, 255)
	}
	if share := source.AzureFile; share != nil {
		at.child("azureFile", "secretName").require(share.SecretName != "")
		at.child("azureFile", "shareName").require(share.ShareName != "")
	}
	if source.AzureDisk != nil {
		checkAzureDisk(at.child("azureDisk"), source.AzureDisk)
	}
	if source.ISCSI != nil {
		checkISCSI(at.child("iscsi"), source.ISCSI)
	}
	if source.FC != nil {
		checkFibreChannel(at.child("fc"), source.FC)
	}
	if rbd := source.RBD; rbd != nil {
		at.child("rbd", "monitors").require(len(rbd.CephMonitors) > 0)
		at.child("rbd", "image").require(rbd.RBDImage != "")
	}
	if ceph := source.CephFS; ceph != nil {
		at.child("cephfs", "monitors").require(len(ceph.Monitors) > 0)
	}
	if cinder := source.Cinder; cinder != nil {
		at.child("cinder", "volumeID").require(cinder.VolumeID != "")
		at.child("cinder", "secretRef", "name").require(cinder.SecretRef == nil || cinder.SecretRef.Name != "")
	}
	if gluster := source.Glusterfs; gluster != nil {
		at.child("glusterfs", "endpoints").require(gluster.EndpointsName != "")
		at.child("glusterfs", "path").require(gluster.Path != "")
	}
	if git := source.GitRepo; git != nil {
		at.child("gitRepo", "repository").require(git.Repository != "")
		optional(at.child("gitRepo", "directory"), git.Directory, descendingPath)
	}
	if flex := source.FlexVolume; flex != nil {
		at.child("flexVolume", "driver").require(flex.Driver != "")
	}
	if vsphere := source.VsphereVolume; vsphere != nil {
		at.child("vsphereVolume", "volumePath").require(vsphere.VolumePath != "")
	}
	if portworx := source.PortworxVolume; portworx != nil {
		at.child("portworxVolume", "volumeID").require(portworx.VolumeID != "")
	}
}

func checkAzureDisk(at *place, disk *corev1.AzureDiskVolumeSource) {
	at.child("diskName").require(disk.DiskName != "")
	optionalOneOf(at.child("cachingMode"), disk.CachingMode, "None", "ReadOnly", "ReadWrite")
	optionalOneOf(at.child("kind"), disk.Kind, "Shared", "Dedicated", "Managed")
	prefix := "https://"
	if disk.Kind != nil && *disk.Kind == corev1.AzureManagedDisk {
		prefix = "/subscriptions/"
	}
	if !strings.HasPrefix(disk.DataDiskURI, prefix) {
		at.child("diskURI").conflict(at.child("kind"), "must begin with %s for this kind of disk", prefix)
	}
}

func checkISCSI(at *place, iscsi *corev1.ISCSIVolumeSource) {
	at.child("targetPortal").require(iscsi.TargetPortal != "")
	between(at.child("lun"), iscsi.Lun, 0, 255)
	at.child("secretRef").require(iscsi.SecretRef != nil || (!iscsi.DiscoveryCHAPAuth && !iscsi.SessionCHAPAuth))
	begins := func(prefix string) bool { return strings.HasPrefix(iscsi.IQN, prefix) }
	if !begins("iqn") && !begins("eui") && !begins("naa") {
		at.child("iqn").refuse("must begin with iqn, eui or naa")
	}
}

func checkFibreChannel(at *place, fc *corev1.FCVolumeSource) {
	switch {
	case len(fc.TargetWWNs) == 0 && len(fc.WWIDs) == 0:
		at.refuse("needs one of targetWWNs, wwids")
	case len(fc.TargetWWNs) == 0:
	case len(fc.WWIDs) > 0:
		excludes(at, "wwids", "targetWWNs")
	case at.child("lun").require(fc.Lun != nil):
		between(at.child("lun"), *fc.Lun, 0, 255)
	}
}
