package diff

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// ImmutableField is the rule of the danger that the API server would refuse a change.
const ImmutableField = "immutable-field"

// markImmutable adds a danger to each field that the API server would refuse to update.
func markImmutable(fields []Field, before, after manifest.Object) {
	for _, rule := range immutableFields(before, after) {
		dotted, fallback, _ := strings.Cut(rule, "=")
		keys := strings.Split(dotted, ".")
		if manifest.Equal(effective(before, keys, fallback), effective(after, keys, fallback)) {
			continue
		}
		for i, field := range fields {
			if overlaps(field.Path, keys) {
				fields[i].Dangers = append(field.Dangers, Danger{ImmutableField, dotted + " is immutable"})
			}
		}
	}
}

// effective is a field as the API server stores it, which has no use for null or empty values.
func effective(object manifest.Object, keys []string, fallback string) manifest.Value {
	value := manifest.At(object.Fields, keys...)
	if flag, isBool := value.(bool); isBool {
		return strconv.FormatBool(flag) // as a fallback spells it
	}
	for _, empty := range []manifest.Value{nil, map[string]manifest.Value{}, []manifest.Value{}} {
		if manifest.Equal(value, empty) {
			return fallback
		}
	}
	return value
}

func overlaps(path fieldpath.Path, keys []string) bool {
	for i := range min(len(path), len(keys)) {
		if path[i].Kind != fieldpath.Key || path[i].Key != keys[i] {
			return false
		}
	}
	return true
}

// immutableInVolume is what no PersistentVolume can change.
var immutableInVolume = []string{
	"spec.volumeMode=Filesystem", "spec.csi.driver", "spec.csi.volumeHandle", "spec.csi.volumeAttributes",
	"spec.csi.fsType", "spec.csi.readOnly=false", "spec.csi.controllerPublishSecretRef", "spec.csi.nodeStageSecretRef",
	"spec.csi.nodePublishSecretRef", "spec.csi.nodeExpandSecretRef", "spec.hostPath", "spec.local", "spec.nfs",
	"spec.iscsi", "spec.fc", "spec.awsElasticBlockStore", "spec.azureDisk", "spec.azureFile", "spec.cinder",
	"spec.flexVolume", "spec.gcePersistentDisk", "spec.portworxVolume", "spec.vsphereVolume",
}

// immutableFields lists dotted paths, each with its default after "=" if it has one.
func immutableFields(before, after manifest.Object) []string {
	spec := func(object manifest.Object, key string) manifest.Value {
		return manifest.At(object.Fields, "spec", key)
	}
	when := func(applies bool, rules ...string) []string {
		if applies {
			return rules
		}
		return nil
	}
	whenImmutable := when(before.Fields["immutable"] == true, "data", "binaryData", "stringData", "immutable")
	switch groupKind(after.ID) {
	case "apps/Deployment", "apps/DaemonSet", "apps/ReplicaSet":
		return []string{"spec.selector"}
	case "apps/StatefulSet":
		return []string{"spec.selector", "spec.serviceName", "spec.volumeClaimTemplates",
			"spec.podManagementPolicy=OrderedReady"}
	case "batch/Job":
		isElastic := spec(after, "completionMode") == "Indexed" &&
			manifest.Equal(spec(after, "completions"), spec(after, "parallelism"))
		return when(!isCreatedAnew(after), append(when(!isElastic, "spec.completions"),
			"spec.selector", "spec.template", "spec.completionMode=NonIndexed", "spec.podFailurePolicy",
			"spec.successPolicy", "spec.backoffLimitPerIndex", "spec.managedBy")...)
	case "/Service":
		// An address that is left out is kept, and an ExternalName has none.
		hasAddress := spec(before, "type") != "ExternalName" && spec(after, "type") != "ExternalName"
		isSet := spec(after, "clusterIP") != nil && spec(after, "clusterIP") != ""
		staysBalanced := spec(before, "type") == "LoadBalancer" && spec(after, "type") == "LoadBalancer"
		return append(when(hasAddress && (isSet || spec(before, "clusterIP") == "None"), "spec.clusterIP"),
			when(staysBalanced, "spec.loadBalancerClass")...)
	case "/PersistentVolumeClaim":
		return slices.Concat(when(shrinks(before, after), "spec.resources.requests.storage"),
			when(spec(before, "volumeName") != nil, "spec.volumeName"),
			[]string{"spec.accessModes", "spec.storageClassName", "spec.selector", "spec.volumeMode=Filesystem",
				"spec.dataSource", "spec.dataSourceRef", "spec.resources.limits"})
	case "/PersistentVolume":
		expandSecret := manifest.At(before.Fields, "spec", "csi", "controllerExpandSecretRef")
		return slices.Concat(when(spec(before, "nodeAffinity") != nil, "spec.nodeAffinity"),
			when(expandSecret != nil, "spec.csi.controllerExpandSecretRef"), immutableInVolume)
	case "/ResourceQuota":
		return []string{"spec.scopes"}
	case "/ConfigMap":
		return whenImmutable
	case "/Secret":
		return append(whenImmutable, "type=Opaque")
	case "rbac.authorization.k8s.io/RoleBinding", "rbac.authorization.k8s.io/ClusterRoleBinding":
		return []string{"roleRef.kind", "roleRef.name", "roleRef.apiGroup=rbac.authorization.k8s.io"}
	case "storage.k8s.io/StorageClass":
		return []string{"provisioner", "parameters", "reclaimPolicy=Delete", "volumeBindingMode=Immediate"}
	case "storage.k8s.io/CSIDriver":
		return []string{"spec.attachRequired=true"}
	case "storage.k8s.io/VolumeAttributesClass":
		return []string{"driverName", "parameters"}
	case "scheduling.k8s.io/PriorityClass":
		return []string{"value", "preemptionPolicy=PreemptLowerPriority"}
	case "apiextensions.k8s.io/CustomResourceDefinition":
		return []string{"spec.scope", "spec.group", "spec.names.plural", "spec.names.kind"}
	case "networking.k8s.io/IngressClass":
		return []string{"spec.controller"}
	case "node.k8s.io/RuntimeClass":
		return []string{"handler"}
	case "discovery.k8s.io/EndpointSlice":
		return []string{"addressType"}
	}
	return nil
}

// isCreatedAnew reports whether each sync makes a fresh object, so that nothing is updated.
func isCreatedAnew(object manifest.Object) bool {
	metadata := object.Fields["metadata"]
	return manifest.At(metadata, "name") == nil || manifest.At(metadata, "annotations", argocd.HookAnnotation) != nil
}

func shrinks(before, after manifest.Object) bool {
	size := func(claim manifest.Object) (resource.Quantity, error) {
		return resource.ParseQuantity(scalarText(manifest.At(claim.Fields, "spec", "resources", "requests", "storage")))
	}
	old, oldErr := size(before)
	updated, newErr := size(after)
	return oldErr == nil && newErr == nil && updated.Cmp(old) < 0
}

func scalarText(value manifest.Value) string {
	if number, isNumber := value.(json.Number); isNumber {
		return number.String()
	}
	text, _ := value.(string)
	return text
}
