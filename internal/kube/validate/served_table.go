package validate

// api is some kinds in one version of one group, and the releases that have them.
type api struct {
	version string
	// kinds are separated by spaces.
	kinds string
	// from is the first release that has them, and removed is the first that does not, or 0.
	from, removed Version
}

const (
	webhookKinds    = "MutatingWebhookConfiguration ValidatingWebhookConfiguration"
	validatingKinds = "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding"
	mutatingKinds   = "MutatingAdmissionPolicy MutatingAdmissionPolicyBinding"
	reviewKinds     = "LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview"
	flowKinds       = "FlowSchema PriorityLevelConfiguration"
	rbacKinds       = "ClusterRole ClusterRoleBinding Role RoleBinding"
	deviceKinds     = "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice"
	appKinds        = "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet"
)

// apis lists the built-in kinds up to [newestKnown], a group's better versions first.
// Alpha versions that were gone before 1.32 are left out: they were never on by default.
var apis = []api{
	{"v1", "Binding ComponentStatus ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume " +
		"PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount", 0, 0},

	{"admissionregistration.k8s.io/v1", webhookKinds, 16, 0},
	{"admissionregistration.k8s.io/v1", validatingKinds, 30, 0},
	{"admissionregistration.k8s.io/v1", mutatingKinds, 36, 0},
	{"admissionregistration.k8s.io/v1beta1", webhookKinds, 9, 22},
	{"admissionregistration.k8s.io/v1beta1", validatingKinds, 28, 34},
	{"admissionregistration.k8s.io/v1beta1", mutatingKinds, 34, 40},
	{"admissionregistration.k8s.io/v1alpha1", validatingKinds, 26, 32},
	{"admissionregistration.k8s.io/v1alpha1", mutatingKinds, 32, 38},
	{"apiextensions.k8s.io/v1", "CustomResourceDefinition", 16, 0},
	{"apiextensions.k8s.io/v1beta1", "CustomResourceDefinition", 7, 22},
	{"apiregistration.k8s.io/v1", "APIService", 10, 0},
	{"apiregistration.k8s.io/v1beta1", "APIService", 7, 22},
	{"apps/v1", appKinds, 9, 0},
	{"apps/v1beta2", appKinds, 8, 16},
	{"apps/v1beta1", "ControllerRevision Deployment StatefulSet", 5, 16},
	{"authentication.k8s.io/v1", "TokenReview", 6, 0},
	{"authentication.k8s.io/v1", "SelfSubjectReview", 28, 0},
	{"authentication.k8s.io/v1beta1", "TokenReview", 4, 22},
	{"authentication.k8s.io/v1beta1", "SelfSubjectReview", 27, 33},
	{"authorization.k8s.io/v1", reviewKinds, 6, 0},
	{"authorization.k8s.io/v1beta1", reviewKinds, 2, 22},
	{"autoscaling/v2", "HorizontalPodAutoscaler", 23, 0},
	{"autoscaling/v1", "HorizontalPodAutoscaler", 2, 0},
	{"autoscaling/v2beta2", "HorizontalPodAutoscaler", 12, 26},
	{"autoscaling/v2beta1", "HorizontalPodAutoscaler", 8, 25},
	{"batch/v1", "Job", 2, 0},
	{"batch/v1", "CronJob", 21, 0},
	{"batch/v1beta1", "CronJob", 8, 25},
	{"certificates.k8s.io/v1", "CertificateSigningRequest", 19, 0},
	{"certificates.k8s.io/v1", "ClusterTrustBundle PodCertificateRequest", 37, 0},
	{"certificates.k8s.io/v1beta1", "CertificateSigningRequest", 4, 22},
	{"certificates.k8s.io/v1beta1", "ClusterTrustBundle", 33, 40},
	{"certificates.k8s.io/v1beta1", "PodCertificateRequest", 35, 40},
	{"certificates.k8s.io/v1alpha1", "ClusterTrustBundle", 26, 37},
	{"certificates.k8s.io/v1alpha1", "PodCertificateRequest", 34, 35},
	{"coordination.k8s.io/v1", "Lease", 14, 0},
	{"coordination.k8s.io/v1beta1", "Lease", 12, 22},
	{"coordination.k8s.io/v1beta1", "LeaseCandidate", 33, 39},
	{"coordination.k8s.io/v1alpha2", "LeaseCandidate", 32, 38},
	{"discovery.k8s.io/v1", "EndpointSlice", 21, 0},
	{"discovery.k8s.io/v1beta1", "EndpointSlice", 16, 25},
	{"events.k8s.io/v1", "Event", 19, 0},
	{"events.k8s.io/v1beta1", "Event", 8, 25},
	{"flowcontrol.apiserver.k8s.io/v1", flowKinds, 29, 0},
	{"flowcontrol.apiserver.k8s.io/v1beta3", flowKinds, 26, 32},
	{"flowcontrol.apiserver.k8s.io/v1beta2", flowKinds, 23, 29},
	{"flowcontrol.apiserver.k8s.io/v1beta1", flowKinds, 20, 26},
	{"internal.apiserver.k8s.io/v1alpha1", "StorageVersion", 20, 0},
	{"lifecycle.k8s.io/v1alpha1", "Eviction EvictionRequest", 37, 43},
	{"networking.k8s.io/v1", "NetworkPolicy", 7, 0},
	{"networking.k8s.io/v1", "Ingress IngressClass", 19, 0},
	{"networking.k8s.io/v1", "IPAddress ServiceCIDR", 33, 0},
	{"networking.k8s.io/v1beta1", "Ingress", 14, 22},
	{"networking.k8s.io/v1beta1", "IngressClass", 18, 22},
	{"networking.k8s.io/v1beta1", "IPAddress ServiceCIDR", 31, 37},
	{"node.k8s.io/v1", "RuntimeClass", 20, 0},
	{"node.k8s.io/v1beta1", "RuntimeClass", 13, 25},
	{"policy/v1", "PodDisruptionBudget", 21, 0},
	{"policy/v1beta1", "PodDisruptionBudget", 5, 25},
	{"policy/v1beta1", "PodSecurityPolicy", 10, 25},
	{"rbac.authorization.k8s.io/v1", rbacKinds, 8, 0},
	{"rbac.authorization.k8s.io/v1beta1", rbacKinds, 6, 22},
	{"resource.k8s.io/v1", deviceKinds, 34, 0},
	{"resource.k8s.io/v1", "DeviceTaintRule", 37, 0},
	{"resource.k8s.io/v1beta2", deviceKinds, 33, 39},
	{"resource.k8s.io/v1beta2", "DeviceTaintRule", 36, 42},
	{"resource.k8s.io/v1beta1", deviceKinds, 32, 38},
	{"resource.k8s.io/v1alpha3", deviceKinds, 31, 34},
	{"resource.k8s.io/v1alpha3", "DeviceTaintRule", 33, 39},
	{"resource.k8s.io/v1alpha3", "ResourcePoolStatusRequest", 36, 42},
	{"scheduling.k8s.io/v1", "PriorityClass", 14, 0},
	{"scheduling.k8s.io/v1beta1", "PriorityClass", 11, 22},
	{"scheduling.k8s.io/v1beta1", "PodGroup Workload", 37, 43},
	{"storage.k8s.io/v1", "StorageClass", 6, 0},
	{"storage.k8s.io/v1", "VolumeAttachment", 13, 0},
	{"storage.k8s.io/v1", "CSINode", 17, 0},
	{"storage.k8s.io/v1", "CSIDriver", 18, 0},
	{"storage.k8s.io/v1", "CSIStorageCapacity", 24, 0},
	{"storage.k8s.io/v1", "VolumeAttributesClass", 34, 0},
	{"storage.k8s.io/v1beta1", "StorageClass", 4, 22},
	{"storage.k8s.io/v1beta1", "VolumeAttachment", 10, 22},
	{"storage.k8s.io/v1beta1", "CSIDriver CSINode", 14, 22},
	{"storage.k8s.io/v1beta1", "CSIStorageCapacity", 21, 27},
	{"storage.k8s.io/v1beta1", "VolumeAttributesClass", 31, 37},
	{"storage.k8s.io/v1alpha1", "VolumeAttributesClass", 29, 35},
	{"storagemigration.k8s.io/v1", "StorageVersionMigration", 37, 0},
	{"storagemigration.k8s.io/v1beta1", "StorageVersionMigration", 35, 40},
	{"storagemigration.k8s.io/v1alpha1", "StorageVersionMigration", 30, 35},

	{"extensions/v1beta1", "DaemonSet Deployment NetworkPolicy PodSecurityPolicy ReplicaSet", 1, 16},
	{"extensions/v1beta1", "Ingress", 1, 22},
}
