package validate

// workloadKinds are the kinds that hold a pod.
var workloadKinds = map[string]kind{
	"v1 Pod":                   judged(dnsSubdomain, checkPod),
	"v1 PodTemplate":           judged(dnsSubdomain, checkPodTemplateObject),
	"v1 ReplicationController": judged(dnsSubdomain, checkReplicationController),
	"apps/v1 DaemonSet":        judged(dnsSubdomain, checkDaemonSet),
	"apps/v1 Deployment":       judged(dnsSubdomain, checkDeployment),
	"apps/v1 ReplicaSet":       judged(dnsSubdomain, checkReplicaSet),
	"apps/v1 StatefulSet":      judged(dnsLabel, checkStatefulSet),
	"batch/v1 CronJob":         judged(dnsSubdomain, checkCronJob),
	"batch/v1 Job":             judged(dnsSubdomain, checkJob),
}
