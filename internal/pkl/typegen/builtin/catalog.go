package builtin

// collection is one typed collection of the template.
type collection struct {
	name       string
	apiVersion string
	kind       string
	doc        string
}

const (
	admission  = "admissionregistration.k8s.io/v1"
	networking = "networking.k8s.io/v1"
	rbac       = "rbac.authorization.k8s.io/v1"
	storage    = "storage.k8s.io/v1"
)

// catalog lists the collections whose types come from the API server.
var catalog = []collection{
	{"namespaces", "v1", "Namespace", "Namespaces, which hold the other objects."},
	{"resourceQuotas", "v1", "ResourceQuota", "Caps on what a namespace may use in total."},
	{"limitRanges", "v1", "LimitRange", "Bounds and defaults for each pod or claim in a namespace."},
	{"configMaps", "v1", "ConfigMap", "Settings that pods read as files or environment variables."},
	{"secrets", "v1", "Secret", "Credentials for pods. They are rendered unencrypted."},

	{"deployments", "apps/v1", "Deployment", "Interchangeable pods, with rolling updates."},
	{"statefulSets", "apps/v1", "StatefulSet", "Pods that each keep their name and their storage."},
	{"daemonSets", "apps/v1", "DaemonSet", "One pod on every matching node."},
	{"replicaSets", "apps/v1", "ReplicaSet", "A fixed number of pods, without rollouts."},
	{"jobs", "batch/v1", "Job", "Work that runs until it is done."},
	{"cronJobs", "batch/v1", "CronJob", "Jobs that start on a schedule."},
	{"pods", "v1", "Pod", "Single pods, which nothing replaces when they are lost."},
	{"horizontalPodAutoscalers", "autoscaling/v2", "HorizontalPodAutoscaler", "Replica counts that follow load."},
	{"podDisruptionBudgets", "policy/v1", "PodDisruptionBudget", "How many pods a node drain may take at once."},
	{"priorityClasses", "scheduling.k8s.io/v1", "PriorityClass", "Ranks that decide which pods give way to which."},
	{"runtimeClasses", "node.k8s.io/v1", "RuntimeClass", "Container runtimes that pods can ask for."},

	{"services", "v1", "Service", "Stable addresses for sets of pods."},
	{"endpointSlices", "discovery.k8s.io/v1", "EndpointSlice", "The backends of Services that have no selector."},
	{"ingresses", networking, "Ingress", "HTTP routes from outside the cluster to Services."},
	{"ingressClasses", networking, "IngressClass", "Controllers that an Ingress can choose between."},
	{"networkPolicies", networking, "NetworkPolicy", "Which traffic may reach and leave pods."},

	{"serviceAccounts", "v1", "ServiceAccount", "Identities that pods run as."},
	{"roles", rbac, "Role", "Permissions within one namespace."},
	{"roleBindings", rbac, "RoleBinding", "Who holds a role in one namespace."},
	{"clusterRoles", rbac, "ClusterRole", "Permissions that belong to no one namespace."},
	{"clusterRoleBindings", rbac, "ClusterRoleBinding", "Who holds a ClusterRole everywhere."},

	{"persistentVolumeClaims", "v1", "PersistentVolumeClaim", "Storage that pods ask for."},
	{"persistentVolumes", "v1", "PersistentVolume", "Existing storage that claims can bind to."},
	{"storageClasses", storage, "StorageClass", "Ways to create a volume when a claim needs one."},
	{"volumeAttributesClasses", storage, "VolumeAttributesClass", "Volume settings that can change after creation."},
	{"csiDrivers", storage, "CSIDriver", "What each installed storage driver supports."},

	{"customResourceDefinitions", "apiextensions.k8s.io/v1", "CustomResourceDefinition", "New kinds for the cluster."},
	{"apiServices", "apiregistration.k8s.io/v1", "APIService", "API groups that another server answers for."},
	{
		"mutatingWebhookConfigurations", admission, "MutatingWebhookConfiguration",
		"Webhooks that edit objects as they are written.",
	},
	{"validatingWebhookConfigurations", admission, "ValidatingWebhookConfiguration", "Webhooks that can refuse a write."},
	{"validatingAdmissionPolicies", admission, "ValidatingAdmissionPolicy", "Rules in CEL that can refuse a write."},
	{
		"validatingAdmissionPolicyBindings", admission, "ValidatingAdmissionPolicyBinding",
		"Where an admission policy applies, and how strictly.",
	},
}
