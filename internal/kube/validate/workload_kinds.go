package validate

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
)

// workloadKinds are the kinds that hold a pod.
var workloadKinds = map[string]kind{
	"v1 Pod":                   judged[corev1.Pod](dnsSubdomain, nil),
	"v1 PodTemplate":           judged[corev1.PodTemplate](dnsSubdomain, nil),
	"v1 ReplicationController": judged[corev1.ReplicationController](dnsSubdomain, nil),
	"apps/v1 DaemonSet":        judged[appsv1.DaemonSet](dnsSubdomain, nil),
	"apps/v1 Deployment":       judged[appsv1.Deployment](dnsSubdomain, nil),
	"apps/v1 ReplicaSet":       judged[appsv1.ReplicaSet](dnsSubdomain, nil),
	"apps/v1 StatefulSet":      judged[appsv1.StatefulSet](dnsLabel, nil),
	"batch/v1 CronJob":         judged[batchv1.CronJob](dnsSubdomain, nil),
	"batch/v1 Job":             judged[batchv1.Job](dnsSubdomain, nil),
}
