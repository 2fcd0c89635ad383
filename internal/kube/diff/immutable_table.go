package diff

import (
	"maps"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/api/resource"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// immutable is some fields that the API server will not update.
type immutable struct {
	paths  []string              // dotted; a default that package stored lacks follows after "="
	when   func(update) bool     // nil for always
	except func(update) []string // the paths below them whose change is permitted
}

func always(paths ...string) immutable { return immutable{paths: paths} }

func when(applies func(update) bool, paths ...string) immutable {
	return immutable{paths: paths, when: applies}
}

// onceSet is for a field that may be given later, and then not changed.
func onceSet(keys ...string) func(update) bool {
	return func(u update) bool { return manifest.At(u.before.Fields, keys...) != nil }
}

// immutableFields is by group and kind. A test has a real server refuse a change to each path.
var immutableFields = map[string][]immutable{
	"apps/Deployment": {always("spec.selector")},
	"apps/DaemonSet":  {always("spec.selector")},
	"apps/ReplicaSet": {always("spec.selector")},
	"apps/StatefulSet": {
		always("spec.selector", "spec.serviceName", "spec.volumeClaimTemplates", "spec.podManagementPolicy"),
	},
	"batch/Job": {
		{paths: []string{"spec.template"}, when: isUpdated, except: mutableInJob},
		when(func(u update) bool { return isUpdated(u) && !isElastic(u) }, "spec.completions"),
		when(isUpdated, "spec.selector", "spec.completionMode", "spec.podFailurePolicy", "spec.successPolicy",
			"spec.backoffLimitPerIndex", "spec.managedBy"),
	},
	"/Pod": {{paths: []string{"spec"}, when: isUpdated, except: mutableInPod}},
	"/Service": {
		// What the server assigns is kept if it is left out.
		when(func(u update) bool { return hasAddress(u) && scalarText(u.newSpec("clusterIP")) != "" }, "spec.clusterIP"),
		when(namesHealthCheckPort, "spec.healthCheckNodePort"),
		when(func(u update) bool { return u.stays("type", "LoadBalancer") }, "spec.loadBalancerClass"),
	},
	"/PersistentVolumeClaim": {
		when(shrinks, "spec.resources.requests.storage"),
		when(onceSet("spec", "volumeName"), "spec.volumeName"),
		when(onceSet("spec", "storageClassName"), "spec.storageClassName"),
		always("spec.accessModes", "spec.selector", "spec.volumeMode", "spec.dataSource", "spec.dataSourceRef",
			"spec.resources.limits"),
	},
	"/PersistentVolume": {
		when(onceSet("spec", "nodeAffinity"), "spec.nodeAffinity"),
		when(onceSet("spec", "csi", "controllerExpandSecretRef"), "spec.csi.controllerExpandSecretRef"),
		always("spec.volumeMode=Filesystem", "spec.csi.driver", "spec.csi.volumeHandle", "spec.csi.volumeAttributes",
			"spec.csi.fsType", "spec.csi.readOnly", "spec.csi.controllerPublishSecretRef", "spec.csi.nodeStageSecretRef",
			"spec.csi.nodePublishSecretRef", "spec.csi.nodeExpandSecretRef", "spec.hostPath", "spec.local", "spec.nfs",
			"spec.iscsi", "spec.fc", "spec.awsElasticBlockStore", "spec.azureDisk", "spec.azureFile", "spec.cinder",
			"spec.flexVolume", "spec.gcePersistentDisk", "spec.portworxVolume", "spec.vsphereVolume"),
	},
	"/ResourceQuota": {when(changesScopes, "spec.scopes")},
	"/ConfigMap":     {when(isMarkedImmutable, "data", "binaryData", "immutable")},
	"/Secret":        {when(isMarkedImmutable, "data", "stringData", "immutable"), always("type")},

	"rbac.authorization.k8s.io/RoleBinding":        {always("roleRef")},
	"rbac.authorization.k8s.io/ClusterRoleBinding": {always("roleRef")},
	"storage.k8s.io/StorageClass": {
		always("provisioner", "parameters", "reclaimPolicy=Delete", "volumeBindingMode=Immediate"),
	},
	"storage.k8s.io/CSIDriver":              {always("spec.attachRequired", "spec.volumeLifecycleModes")},
	"storage.k8s.io/VolumeAttributesClass":  {always("driverName", "parameters")},
	"resource.k8s.io/ResourceClaim":         {always("spec")},
	"resource.k8s.io/ResourceClaimTemplate": {always("spec")},
	"scheduling.k8s.io/PriorityClass":       {always("value", "preemptionPolicy=PreemptLowerPriority")},
	"networking.k8s.io/IngressClass":        {always("spec.controller")},
	"node.k8s.io/RuntimeClass":              {always("handler")},
	"discovery.k8s.io/EndpointSlice":        {always("addressType")},
	"apiextensions.k8s.io/CustomResourceDefinition": {
		always("spec.scope", "spec.group", "spec.names.plural", "spec.names.kind"),
	},
}

func (u update) oldSpec(keys ...string) manifest.Value {
	return manifest.At(u.before.Fields["spec"], keys...)
}

func (u update) newSpec(keys ...string) manifest.Value {
	return manifest.At(u.after.Fields["spec"], keys...)
}

func (u update) stays(key, value string) bool {
	return u.oldSpec(key) == value && u.newSpec(key) == value
}

// isUpdated is false if each sync makes a fresh object.
func isUpdated(u update) bool {
	return manifest.At(u.after.Fields, "metadata", "name") != nil && !argocd.IsHook(u.after)
}

func isMarkedImmutable(u update) bool { return u.before.Fields["immutable"] == true }

func isElastic(u update) bool {
	return u.newSpec("completionMode") == "Indexed" && manifest.Equal(u.newSpec("completions"), u.newSpec("parallelism"))
}

func hasAddress(u update) bool {
	return u.oldSpec("type") != "ExternalName" && u.newSpec("type") != "ExternalName"
}

func namesHealthCheckPort(u update) bool {
	port := scalarText(u.newSpec("healthCheckNodePort"))
	return u.stays("type", "LoadBalancer") && u.stays("externalTrafficPolicy", "Local") && port != "" && port != "0"
}

func changesScopes(u update) bool {
	return !sameMembers(manifest.ListAt(u.oldSpec("scopes")), manifest.ListAt(u.newSpec("scopes")))
}

func shrinks(u update) bool {
	old, oldErr := resource.ParseQuantity(scalarText(u.oldSpec("resources", "requests", "storage")))
	updated, newErr := resource.ParseQuantity(scalarText(u.newSpec("resources", "requests", "storage")))
	return oldErr == nil && newErr == nil && updated.Cmp(old) < 0
}

// mutableInJob takes a suspended Job for one that has never started.
func mutableInJob(u update) []string {
	if u.oldSpec("suspend") != true {
		return nil
	}
	return []string{
		"spec.template.metadata.labels", "spec.template.metadata.annotations", "spec.template.spec.nodeSelector",
		"spec.template.spec.affinity.nodeAffinity", "spec.template.spec.tolerations", "spec.template.spec.schedulingGates",
	}
}

func mutableInPod(u update) []string {
	paths := []string{"spec.containers.image", "spec.initContainers.image"}
	permit := func(path string, permitted bool) {
		if permitted {
			paths = append(paths, path)
		}
	}
	oldDeadline, oldErr := strconv.Atoi(scalarText(u.oldSpec("activeDeadlineSeconds")))
	newDeadline, newErr := strconv.Atoi(scalarText(u.newSpec("activeDeadlineSeconds")))
	permit("spec.activeDeadlineSeconds", newErr == nil && (oldErr != nil || newDeadline <= oldDeadline))
	permit("spec.tolerations", holdsAll(u.newSpec("tolerations"), u.oldSpec("tolerations"), "tolerationSeconds"))
	permit("spec.schedulingGates", holdsAll(u.oldSpec("schedulingGates"), u.newSpec("schedulingGates"), ""))

	// A pod that waits at a gate may narrow its choice of nodes.
	isGated := len(manifest.ListAt(u.oldSpec("schedulingGates"))) > 0
	keepsSelector := true
	for label, value := range manifest.MapAt(u.oldSpec("nodeSelector")) {
		keepsSelector = keepsSelector && manifest.Equal(value, u.newSpec("nodeSelector", label))
	}
	permit("spec.nodeSelector", isGated && keepsSelector)
	permit("spec.affinity.nodeAffinity", isGated)
	return paths
}

// holdsAll reports whether a list has each of the wanted entries, but for one of their fields.
func holdsAll(list, wanted manifest.Value, ignored string) bool {
	trimmed := func(entry manifest.Value) manifest.Value {
		fields := maps.Clone(manifest.MapAt(entry))
		delete(fields, ignored)
		return fields
	}
	for _, entry := range manifest.ListAt(wanted) {
		isIt := func(other manifest.Value) bool { return manifest.Equal(trimmed(entry), trimmed(other)) }
		if !slices.ContainsFunc(manifest.ListAt(list), isIt) {
			return false
		}
	}
	return true
}
