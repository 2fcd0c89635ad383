package stored

import (
	"encoding/base64"
	"maps"
	"math"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"fleetgen/internal/kube/manifest"
)

// applyDefaults fills in what the server does for the common kinds. Its own code for that is in no library.
func applyDefaults(id manifest.ID, object fields, assigned manifest.Value) {
	spec := manifest.MapAt(object, "spec")
	switch id.Group + "/" + id.Kind {
	case "/Pod":
		defaultPod(spec)
	case "/PodTemplate":
		defaultPodSpec(manifest.MapAt(object, "template", "spec"))
	case "/ReplicationController", "apps/ReplicaSet":
		fill(spec, "", fields{"replicas": 1})
		defaultPodSpec(manifest.MapAt(spec, "template", "spec"))
	case "apps/Deployment":
		fill(spec, "", fields{"replicas": 1, "revisionHistoryLimit": 10, "progressDeadlineSeconds": 600})
		defaultStrategy(manifest.MapAt(spec, "strategy"), fields{"maxSurge": "25%", "maxUnavailable": "25%"})
		defaultPodSpec(manifest.MapAt(spec, "template", "spec"))
	case "apps/DaemonSet":
		fill(spec, "", fields{"revisionHistoryLimit": 10})
		defaultStrategy(manifest.MapAt(spec, "updateStrategy"), fields{"maxSurge": 0, "maxUnavailable": 1})
		defaultPodSpec(manifest.MapAt(spec, "template", "spec"))
	case "apps/StatefulSet":
		defaultStatefulSet(spec)
	case "batch/Job":
		defaultJob(object, spec, assigned)
	case "batch/CronJob":
		fill(spec, "", fields{
			"concurrencyPolicy": "Allow", "suspend": false, "successfulJobsHistoryLimit": 3, "failedJobsHistoryLimit": 1,
		})
		defaultPodSpec(manifest.MapAt(spec, "jobTemplate", "spec", "template", "spec"))
	case "/Service":
		defaultService(spec, assigned)
	case "/Secret":
		defaultSecret(object)
	case "/PersistentVolumeClaim":
		fill(spec, "", fields{"volumeMode": "Filesystem"})
	case "/Namespace":
		fill(object, "metadata", fields{"labels": fields{}})
		fill(object, "metadata.labels", fields{corev1.LabelMetadataName: id.Name})
	case "autoscaling/HorizontalPodAutoscaler":
		defaultAutoscaler(object, spec)
	case "networking.k8s.io/NetworkPolicy":
		defaultNetworkPolicy(spec)
	case rbacv1.GroupName + "/RoleBinding", rbacv1.GroupName + "/ClusterRoleBinding":
		defaultRoleBinding(object)
	case "storage.k8s.io/CSIDriver":
		fill(spec, "", fields{"attachRequired": true, "volumeLifecycleModes": []manifest.Value{"Persistent"}})
	case "resource.k8s.io/ResourceClaim":
		defaultDeviceRequests(spec)
	case "resource.k8s.io/ResourceClaimTemplate":
		defaultDeviceRequests(manifest.MapAt(spec, "spec"))
	}
}

// mapsAt returns the maps that some keys, joined by dots, lead to. A list stands for its entries.
func mapsAt(value manifest.Value, path string) (found []fields) {
	switch value := value.(type) {
	case []manifest.Value:
		for _, entry := range value {
			found = append(found, mapsAt(entry, path)...)
		}
	case fields:
		if key, rest, _ := strings.Cut(path, "."); key != "" {
			return mapsAt(value[key], rest)
		}
		if value != nil {
			return []fields{value}
		}
	}
	return found
}

// fill gives the maps at a path the fields that they lack.
func fill(value manifest.Value, path string, defaults fields) {
	for _, target := range mapsAt(value, path) {
		for key, field := range defaults {
			if target[key] == nil || target[key] == "" {
				target[key] = field
			}
		}
	}
}

func defaultStrategy(strategy, rollingUpdate fields) {
	fill(strategy, "", fields{"type": "RollingUpdate"})
	if strategy["type"] == "RollingUpdate" {
		fill(strategy, "", fields{"rollingUpdate": fields{}})
		fill(strategy, "rollingUpdate", rollingUpdate)
	}
}

func defaultStatefulSet(spec fields) {
	fill(spec, "", fields{
		"replicas": 1, "revisionHistoryLimit": 10, "podManagementPolicy": "OrderedReady",
		"persistentVolumeClaimRetentionPolicy": fields{},
	})
	fill(spec, "persistentVolumeClaimRetentionPolicy", fields{"whenDeleted": "Retain", "whenScaled": "Retain"})
	// Unlike the other workloads, one that names the type is given no rollingUpdate.
	if strategy := manifest.MapAt(spec, "updateStrategy"); strategy["type"] == nil || strategy["rollingUpdate"] != nil {
		defaultStrategy(strategy, fields{"partition": 0})
	}
	fill(spec, "volumeClaimTemplates", fields{"apiVersion": "v1", "kind": "PersistentVolumeClaim"})
	fill(spec, "volumeClaimTemplates.spec", fields{"volumeMode": "Filesystem"})
	fill(spec, "volumeClaimTemplates.status", fields{"phase": "Pending"})
	defaultPodSpec(manifest.MapAt(spec, "template", "spec"))
}

func defaultJob(job, spec fields, assigned manifest.Value) {
	if spec["parallelism"] == nil {
		fill(spec, "", fields{"completions": 1})
	}
	if spec["backoffLimitPerIndex"] != nil {
		fill(spec, "", fields{"backoffLimit": math.MaxInt32})
	}
	if spec["podFailurePolicy"] != nil {
		fill(spec, "", fields{"podReplacementPolicy": "Failed"})
	}
	fill(spec, "podFailurePolicy.rules.onPodConditions", fields{"status": "True"})
	fill(spec, "", fields{
		"parallelism": 1, "backoffLimit": 6, "completionMode": "NonIndexed", "suspend": false, "manualSelector": false,
		"podReplacementPolicy": "TerminatingOrFailed", "selector": assigned,
	})
	if labels := manifest.MapAt(spec, "template", "metadata", "labels"); labels != nil {
		fill(job, "metadata", fields{"labels": maps.Clone(labels)})
	}
	defaultPodSpec(manifest.MapAt(spec, "template", "spec"))
}

func defaultService(spec fields, assigned manifest.Value) {
	fill(spec, "", fields{"type": "ClusterIP", "sessionAffinity": "None"})
	if spec["sessionAffinity"] == "ClientIP" {
		fill(spec, "", fields{"sessionAffinityConfig": fields{}})
		fill(spec, "sessionAffinityConfig", fields{"clientIP": fields{}})
		fill(spec, "sessionAffinityConfig.clientIP", fields{"timeoutSeconds": 10800})
	} else {
		delete(spec, "sessionAffinityConfig")
	}
	for _, port := range mapsAt(spec, "ports") {
		if port["targetPort"] == int64(0) {
			delete(port, "targetPort")
		}
		fill(port, "", fields{"protocol": "TCP", "targetPort": port["port"]})
	}
	if spec["type"] == "ExternalName" {
		return
	}
	fill(spec, "", fields{
		"internalTrafficPolicy": "Cluster",
		"clusterIP":             assigned, "clusterIPs": assigned, "ipFamilies": assigned, "ipFamilyPolicy": assigned,
	})
	if spec["type"] != "ClusterIP" || spec["externalIPs"] != nil {
		fill(spec, "", fields{"externalTrafficPolicy": "Cluster"})
	}
	if spec["type"] == "LoadBalancer" {
		fill(spec, "", fields{"allocateLoadBalancerNodePorts": true})
	}
	if spec["type"] == "LoadBalancer" && spec["externalTrafficPolicy"] == "Local" {
		fill(spec, "", fields{"healthCheckNodePort": assigned})
	}
	if spec["type"] == "NodePort" || spec["allocateLoadBalancerNodePorts"] == true {
		fill(spec, "ports", fields{"nodePort": assigned})
	}
}

func defaultSecret(secret fields) {
	fill(secret, "", fields{"type": "Opaque"})
	for key, value := range manifest.MapAt(secret, "stringData") {
		fill(secret, "", fields{"data": fields{}})
		text, _ := value.(string)
		for _, data := range mapsAt(secret, "data") {
			data[key] = base64.StdEncoding.EncodeToString([]byte(text))
		}
	}
	delete(secret, "stringData")
}

func defaultAutoscaler(autoscaler, spec fields) {
	fill(spec, "", fields{"minReplicas": 1})
	if autoscaler["apiVersion"] == "autoscaling/v1" {
		fill(spec, "", fields{"targetCPUUtilizationPercentage": 80})
	}
	if autoscaler["apiVersion"] == "autoscaling/v2" {
		cpu := fields{"name": "cpu", "target": fields{"type": "Utilization", "averageUtilization": 80}}
		fill(spec, "", fields{"metrics": []manifest.Value{fields{"type": "Resource", "resource": cpu}}})
	}
}

func defaultNetworkPolicy(spec fields) {
	directions := []manifest.Value{"Ingress"}
	if spec["egress"] != nil {
		directions = append(directions, "Egress")
	}
	fill(spec, "", fields{"policyTypes": directions})
	fill(spec, "ingress.ports", fields{"protocol": "TCP"})
	fill(spec, "egress.ports", fields{"protocol": "TCP"})
}

func defaultRoleBinding(binding fields) {
	fill(binding, "roleRef", fields{"apiGroup": rbacv1.GroupName})
	for _, subject := range mapsAt(binding, "subjects") {
		if subject["kind"] != rbacv1.ServiceAccountKind {
			fill(subject, "", fields{"apiGroup": rbacv1.GroupName})
		}
	}
}

func defaultDeviceRequests(claim fields) {
	for _, path := range []string{"devices.requests.exactly", "devices.requests.firstAvailable"} {
		for _, request := range mapsAt(claim, path) {
			fill(request, "", fields{"allocationMode": "ExactCount"})
			fill(request, "tolerations", fields{"operator": "Equal"})
			if request["allocationMode"] == "ExactCount" {
				fill(request, "", fields{"count": 1})
			}
		}
	}
}
