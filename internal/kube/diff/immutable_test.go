package diff

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"fleetgen/internal/testenv/apiserver"
)

const (
	pod      = `template: {metadata: {labels: {a: x, b: x}}, spec: {containers: [{name: c, image: i}]}}`
	workload = `spec: {@, selector: {matchLabels: {a: x}}, ` + pod + `}`
	selector = `spec: {selector: {matchLabels: {@}}, ` + pod + `}`
	job      = `spec: {@, template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}`
	service  = `spec: {@, ports: [{port: 80}]}`
	claim    = `spec: {@, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`
	volume   = `spec: {@, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}}`
	binding  = `roleRef: {@}`
	claims   = `spec: {volumeClaimTemplates: [{metadata: {name: d}, spec: {accessModes: [ReadWriteOnce], @}}], ` +
		`selector: {matchLabels: {a: x}}, ` + pod + `}`
	affinity = `nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: %s, operator: Exists}]}]}}`
)

// The server is the judge: a change is flagged exactly when it refuses the update.
func TestImmutableFieldsAgreeWithTheAPIServer(t *testing.T) {
	server := apiserver.ForTest(t)
	client, err := dynamic.NewForConfig(server.Config)
	if err != nil {
		t.Fatal(err)
	}
	// As in most clusters, a claim that names no class is given one.
	if err := server.Create(t.Context(), []byte(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: a,
  metadata: {name: standard, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}}`)); err != nil {
		t.Fatal(err)
	}
	for i, change := range []struct{ kind, body, before, after string }{ // the last two replace the body's @
		{"apps/v1 Deployment", selector, "a: x", "b: x"},
		{"apps/v1 Deployment", workload, "replicas: 1", "replicas: 2"},
		{"apps/v1 DaemonSet", selector, "a: x", "a: x, b: x"},
		{"apps/v1 ReplicaSet", selector, "a: x", "b: x"},
		{"apps/v1 StatefulSet", selector, "a: x", "b: x"},
		{"apps/v1 StatefulSet", workload, "serviceName: a", "serviceName: b"},
		{"apps/v1 StatefulSet", workload, "replicas: 1", "podManagementPolicy: Parallel"},
		{"apps/v1 StatefulSet", workload, "replicas: 1", "podManagementPolicy: OrderedReady"},
		{"apps/v1 StatefulSet", workload, "revisionHistoryLimit: 1", "revisionHistoryLimit: 2"},
		{"apps/v1 StatefulSet", workload, "minReadySeconds: 1", "minReadySeconds: 2"},
		{"apps/v1 StatefulSet", claims, "resources: {requests: {storage: 1Gi}}", "resources: {requests: {storage: 2Gi}}"},
		{"batch/v1 Job", "spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, @}]}}}",
			"image: a", "image: b"},
		{"batch/v1 Job", job, "completions: 1", "completions: 2"},
		{"batch/v1 Job", job, "parallelism: 1", "parallelism: 2"},
		{"batch/v1 Job", job, "backoffLimit: 1", "backoffLimit: 2"},
		{"batch/v1 Job", job, "completions: 2", "completions: 2, completionMode: Indexed"},
		{"batch/v1 Job", job, "completions: 2", "completions: 2, completionMode: NonIndexed"},
		{"batch/v1 Job", job,
			"completionMode: Indexed, completions: 2, parallelism: 2",
			"completionMode: Indexed, completions: 3, parallelism: 3"},
		{"batch/v1 Job", job,
			"completionMode: Indexed, completions: 2, parallelism: 2",
			"completionMode: Indexed, completions: 3, parallelism: 2"},
		{"batch/v1 Job", job,
			"completionMode: Indexed, completions: 2, backoffLimitPerIndex: 1",
			"completionMode: Indexed, completions: 2, backoffLimitPerIndex: 2"},
		{"batch/v1 Job", job,
			"completionMode: Indexed, completions: 2",
			"completionMode: Indexed, completions: 2, successPolicy: {rules: [{succeededCount: 1}]}"},
		{"batch/v1 Job", job,
			"parallelism: 1", "podFailurePolicy: {rules: [{action: Ignore, onExitCodes: {operator: In, values: [1]}}]}"},
		{"batch/v1 Job", job, "managedBy: example.com/a", "managedBy: example.com/b"},
		{"v1 Service", service, "type: ClusterIP", "clusterIP: None"},
		{"v1 Service", service, "type: ClusterIP", "type: NodePort"},
		{"v1 Service", service, "clusterIP: None", "type: ExternalName, externalName: example.com"},
		{"v1 Service", service,
			"type: LoadBalancer, loadBalancerClass: example.com/a", "type: LoadBalancer, loadBalancerClass: example.com/b"},
		{"v1 Service", service, "type: ClusterIP", "type: LoadBalancer, loadBalancerClass: example.com/b"},
		{"v1 PersistentVolumeClaim", claim, "storageClassName: a", "storageClassName: b"},
		{"v1 PersistentVolumeClaim", claim, "volumeMode: Filesystem", "storageClassName: b"},
		{"v1 PersistentVolumeClaim", claim, "volumeMode: Filesystem", "volumeMode: Block"},
		{"v1 PersistentVolumeClaim", claim, "volumeName: a", "volumeName: b"},
		{"v1 PersistentVolumeClaim", claim, "volumeMode: Filesystem", "volumeName: b"},
		{"v1 PersistentVolumeClaim", claim, "selector: {matchLabels: {a: x}}", "selector: {matchLabels: {b: x}}"},
		{"v1 PersistentVolumeClaim", claim,
			"dataSource: {kind: PersistentVolumeClaim, name: a}", "dataSource: {kind: PersistentVolumeClaim, name: b}"},
		{"v1 PersistentVolumeClaim", "spec: {accessModes: [@], resources: {requests: {storage: 1Gi}}}",
			"ReadWriteOnce", "ReadWriteMany"},
		{"v1 PersistentVolumeClaim", "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: @}}}",
			"2Gi", "1Gi"},
		{"v1 PersistentVolumeClaim", "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: @}}}",
			"1Gi", "1024Mi"},
		{"v1 PersistentVolume", volume, "hostPath: {path: /a}", "hostPath: {path: /b}"},
		{"v1 PersistentVolume", volume, "hostPath: {path: /a}", "hostPath: {path: /a}, volumeMode: Block"},
		{"v1 PersistentVolume", volume,
			"hostPath: {path: /a}", "hostPath: {path: /a}, persistentVolumeReclaimPolicy: Delete"},
		{"v1 PersistentVolume", volume, "nfs: {server: example.com, path: /a}", "nfs: {server: example.com, path: /b}"},
		{"v1 PersistentVolume", volume, "csi: {driver: a, volumeHandle: a}", "csi: {driver: a, volumeHandle: b}"},
		{"v1 PersistentVolume", volume,
			"csi: {driver: a, volumeHandle: a}", "csi: {driver: a, volumeHandle: a, readOnly: true}"},
		{"v1 PersistentVolume", volume,
			"csi: {driver: a, volumeHandle: a}",
			"csi: {driver: a, volumeHandle: a, nodeStageSecretRef: {name: a, namespace: a}}"},
		{"v1 PersistentVolume", volume,
			"csi: {driver: a, volumeHandle: a}",
			"csi: {driver: a, volumeHandle: a, controllerExpandSecretRef: {name: a, namespace: a}}"},
		{"v1 PersistentVolume", volume, "awsElasticBlockStore: {volumeID: a}", "awsElasticBlockStore: {volumeID: b}"},
		{"v1 PersistentVolume", volume,
			"local: {path: /a}, " + fmt.Sprintf(affinity, "a"), "local: {path: /a}, " + fmt.Sprintf(affinity, "b")},
		{"v1 PersistentVolume", volume, "hostPath: {path: /a}", "hostPath: {path: /a}, " + fmt.Sprintf(affinity, "b")},
		{"v1 ConfigMap", "immutable: true\ndata: {k: @}", "a", "b"},
		{"v1 ConfigMap", "immutable: @", "true", "false"},
		{"v1 ConfigMap", "@", "data: {k: a}", "data: {k: b}\nimmutable: true"},
		{"v1 Secret", "immutable: true\nstringData: {k: @}", "a", "b"},
		{"v1 Secret", "stringData: {k: @}", "a", "b"},
		{"v1 Secret", "@", "", "type: Opaque"},
		{"v1 Secret", "@", "", "type: example.com/a"},
		{"rbac.authorization.k8s.io/v1 RoleBinding", binding, "kind: Role, name: a", "kind: ClusterRole, name: a"},
		{"rbac.authorization.k8s.io/v1 RoleBinding", binding,
			"kind: Role, name: a", "kind: Role, name: a, apiGroup: rbac.authorization.k8s.io"},
		{"rbac.authorization.k8s.io/v1 ClusterRoleBinding", binding,
			"kind: ClusterRole, name: a", "kind: ClusterRole, name: b"},
		{"storage.k8s.io/v1 StorageClass", "provisioner: @", "a", "b"},
		{"storage.k8s.io/v1 StorageClass", "provisioner: a\n@", "", "parameters: {k: a}"},
		{"storage.k8s.io/v1 StorageClass", "provisioner: a\n@", "", "reclaimPolicy: Retain"},
		{"storage.k8s.io/v1 StorageClass", "provisioner: a\n@", "", "volumeBindingMode: WaitForFirstConsumer"},
		{"storage.k8s.io/v1 StorageClass", "provisioner: a\n@",
			"", "reclaimPolicy: Delete\nvolumeBindingMode: Immediate\nallowVolumeExpansion: true"},
		{"storage.k8s.io/v1 VolumeAttributesClass", "driverName: a\nparameters: {k: @}", "a", "b"},
		{"storage.k8s.io/v1 CSIDriver", "spec: {@}", "", "attachRequired: false"},
		{"storage.k8s.io/v1 CSIDriver", "spec: {@}", "", "attachRequired: true, podInfoOnMount: true"},
		{"scheduling.k8s.io/v1 PriorityClass", "value: @", "1", "2"},
		{"scheduling.k8s.io/v1 PriorityClass", "value: 1\n@", "", "preemptionPolicy: Never"},
		{"scheduling.k8s.io/v1 PriorityClass", "value: 1\n@", "", "description: a"},
		{"networking.k8s.io/v1 IngressClass", "spec: {controller: example.com/@}", "a", "b"},
		{"node.k8s.io/v1 RuntimeClass", "handler: @", "a", "b"},
		{"discovery.k8s.io/v1 EndpointSlice", "endpoints: []\naddressType: @", "IPv4", "IPv6"},
		{"v1 ResourceQuota", "spec: {hard: {pods: 1}, scopes: [@]}", "Terminating", "NotTerminating"},
		{"v1 ResourceQuota", "spec: {hard: {pods: @}}", "1", "2"},
		{"policy/v1 PodDisruptionBudget", "spec: {selector: {matchLabels: {@}}}", "a: x", "b: x"},
	} {
		apiVersion, kind, _ := strings.Cut(change.kind, " ")
		version := func(text string) string {
			return fmt.Sprintf(
				"apiVersion: %s\nkind: %s\nmetadata: {name: o%d}\n%s\n",
				apiVersion,
				kind,
				i,
				strings.Replace(change.body, "@", text, 1),
			)
		}
		t.Run(fmt.Sprintf("%s %s to %s", kind, change.before, change.after), func(t *testing.T) {
			before, after := version(change.before), version(change.after)
			refusal := applyOver(t, server, client, before, after)
			fields := compare(t, file("a.yaml", before, after)).Objects[0].Fields
			flagged := slices.ContainsFunc(fields, func(field Field) bool { return len(field.Dangers) > 0 })
			if flagged != (refusal != nil) {
				t.Errorf("flagged: %t, but the server's objection is: %.200v", flagged, refusal)
			}
		})
	}
}

// applyOver applies one version of an object and returns the server's objection to the next.
func applyOver(t *testing.T, server *apiserver.Server, client dynamic.Interface, before, after string) error {
	apply := func(text string) error {
		object := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte(text), object); err != nil {
			t.Fatal(err)
		}
		kind := object.GroupVersionKind()
		resource, err := server.Resource(t.Context(), kind)
		if err != nil {
			t.Fatal(err)
		}
		if resource.Namespaced {
			object.SetNamespace(metav1.NamespaceDefault)
		}
		_, err = client.Resource(kind.GroupVersion().WithResource(resource.Name)).Namespace(object.GetNamespace()).
			Apply(t.Context(), object.GetName(), object, metav1.ApplyOptions{FieldManager: "test", Force: true})
		return err
	}
	if err := apply(before); err != nil {
		t.Fatal(err)
	}
	err := apply(after)
	if err != nil && !apierrors.IsInvalid(err) {
		t.Fatal(err)
	}
	return err
}
