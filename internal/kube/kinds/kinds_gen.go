// Code generated from Kubernetes v1.34.3 by fleetgen. DO NOT EDIT.

package kinds

// ClusterScoped reports whether objects of a built-in kind live outside any namespace.
// The core group is "". For a kind that Kubernetes itself does not serve, known is false.
func ClusterScoped(group, kind string) (scoped, known bool) {
	switch group + "/" + kind {
	case "/ComponentStatus",
		"/Namespace",
		"/Node",
		"/PersistentVolume",
		"admissionregistration.k8s.io/MutatingWebhookConfiguration",
		"admissionregistration.k8s.io/ValidatingAdmissionPolicy",
		"admissionregistration.k8s.io/ValidatingAdmissionPolicyBinding",
		"admissionregistration.k8s.io/ValidatingWebhookConfiguration",
		"apiextensions.k8s.io/CustomResourceDefinition",
		"apiregistration.k8s.io/APIService",
		"authentication.k8s.io/SelfSubjectReview",
		"authentication.k8s.io/TokenReview",
		"authorization.k8s.io/SelfSubjectAccessReview",
		"authorization.k8s.io/SelfSubjectRulesReview",
		"authorization.k8s.io/SubjectAccessReview",
		"certificates.k8s.io/CertificateSigningRequest",
		"flowcontrol.apiserver.k8s.io/FlowSchema",
		"flowcontrol.apiserver.k8s.io/PriorityLevelConfiguration",
		"networking.k8s.io/IPAddress",
		"networking.k8s.io/IngressClass",
		"networking.k8s.io/ServiceCIDR",
		"node.k8s.io/RuntimeClass",
		"rbac.authorization.k8s.io/ClusterRole",
		"rbac.authorization.k8s.io/ClusterRoleBinding",
		"resource.k8s.io/DeviceClass",
		"resource.k8s.io/ResourceSlice",
		"scheduling.k8s.io/PriorityClass",
		"storage.k8s.io/CSIDriver",
		"storage.k8s.io/CSINode",
		"storage.k8s.io/StorageClass",
		"storage.k8s.io/VolumeAttachment",
		"storage.k8s.io/VolumeAttributesClass":
		return true, true
	case "/Binding",
		"/ConfigMap",
		"/Endpoints",
		"/Event",
		"/LimitRange",
		"/PersistentVolumeClaim",
		"/Pod",
		"/PodTemplate",
		"/ReplicationController",
		"/ResourceQuota",
		"/Secret",
		"/Service",
		"/ServiceAccount",
		"apps/ControllerRevision",
		"apps/DaemonSet",
		"apps/Deployment",
		"apps/ReplicaSet",
		"apps/StatefulSet",
		"authorization.k8s.io/LocalSubjectAccessReview",
		"autoscaling/HorizontalPodAutoscaler",
		"batch/CronJob",
		"batch/Job",
		"coordination.k8s.io/Lease",
		"discovery.k8s.io/EndpointSlice",
		"events.k8s.io/Event",
		"networking.k8s.io/Ingress",
		"networking.k8s.io/NetworkPolicy",
		"policy/PodDisruptionBudget",
		"rbac.authorization.k8s.io/Role",
		"rbac.authorization.k8s.io/RoleBinding",
		"resource.k8s.io/ResourceClaim",
		"resource.k8s.io/ResourceClaimTemplate",
		"storage.k8s.io/CSIStorageCapacity":
		return false, true
	}
	return false, false
}
