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

// revision has an object's body, and two texts that replace its @.
type revision struct{ kind, body, before, after string }

const (
	lonePod    = `spec: {containers: [{name: c, image: i}], @}`
	container  = `spec: {containers: [{name: c, @}]}`
	jobPod     = `spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}], @}}}`
	waitingJob = `spec: {suspend: true, template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}], @}}}`
	balanced   = `spec: {type: LoadBalancer, ports: [{port: 80}], @}`
	devices    = `{devices: {requests: [{name: a, exactly: {@}}]}}`
	gate       = `schedulingGates: [{name: a}]`
	zone       = `affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: ` +
		`{nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}}`
)

// volumeChanges has one change to each source of a PersistentVolume.
func volumeChanges() (changes []revision) {
	for _, source := range []string{
		"csi: {driver: @, volumeHandle: a}", "csi: {driver: a, volumeHandle: a, fsType: @}",
		"csi: {driver: a, volumeHandle: a, volumeAttributes: {k: @}}",
		"csi: {driver: a, volumeHandle: a, controllerPublishSecretRef: {name: @, namespace: a}}",
		"csi: {driver: a, volumeHandle: a, controllerExpandSecretRef: {name: @, namespace: a}}",
		"csi: {driver: a, volumeHandle: a, nodePublishSecretRef: {name: @, namespace: a}}",
		"csi: {driver: a, volumeHandle: a, nodeExpandSecretRef: {name: @, namespace: a}}",
		"local: {path: /@}, " + fmt.Sprintf(affinity, "a"), "fc: {wwids: [@]}",
		"azureDisk: {diskName: @, diskURI: 'https://a'}",
		"iscsi: {targetPortal: @, iqn: 'iqn.2001-04.com.example:a', lun: 0}", "azureFile: {secretName: a, shareName: @}",
		"cinder: {volumeID: @}", "flexVolume: {driver: @}", "gcePersistentDisk: {pdName: @}",
		"portworxVolume: {volumeID: @}", "vsphereVolume: {volumePath: @}",
	} {
		changes = append(changes, revision{"v1 PersistentVolume", strings.Replace(volume, "@", source, 1), "a", "b"})
	}
	return changes
}

// The server is the judge: a change is flagged exactly when it refuses the update.
func TestImmutableFieldsAgreeWithTheAPIServer(t *testing.T) {
	server := apiserver.ForTest(t)
	client, err := dynamic.NewForConfig(server.Config)
	if err != nil {
		t.Fatal(err)
	}
	refused := map[string]bool{} // by kind and message
	agree := func(t *testing.T, before, after string) {
		refusal := applyOver(t, server, client, before, after)
		changed := compare(t, file("a.yaml", before, after)).Objects[0]
		flagged := false
		for _, field := range changed.Fields {
			for _, danger := range field.Dangers {
				if danger.Rule == ImmutableField {
					flagged = true
					refused[groupKind(changed.ID)+" "+danger.Message] = refusal != nil
				}
			}
		}
		if flagged != (refusal != nil) {
			t.Errorf("flagged: %t, but the server's objection is: %.200v", flagged, refusal)
		}
	}
	for i, change := range slices.Concat(volumeChanges(), []revision{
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
		{"apps/v1 StatefulSet", claims,
			"resources: {requests: {storage: 1Gi}}", "resources: {requests: {storage: 1024Mi}}, volumeMode: Filesystem"},
		{"apps/v1 StatefulSet", strings.Replace(claims, "@}", "resources: {requests: {storage: 1Gi}}}, @", 1),
			"status: {}", "apiVersion: v1, kind: PersistentVolumeClaim, status: {phase: Pending}"},
		{"batch/v1 Job", job, "backoffLimit: 1", "completions: 1"},
		{"batch/v1 Job", strings.Replace(job, "template: {", "template: {metadata: {labels: {a: x, b: x}}, ", 1),
			"manualSelector: true, selector: {matchLabels: {a: x}}", "manualSelector: true, selector: {matchLabels: {b: x}}"},
		{"batch/v1 Job", jobPod, "", "dnsPolicy: ClusterFirst, terminationGracePeriodSeconds: 30"},
		{"batch/v1 Job", jobPod, "", "nodeSelector: {a: x}"},
		{"batch/v1 Job", waitingJob, "", "nodeSelector: {a: x}, tolerations: [{operator: Exists}], " + gate + ", " + zone},
		{"batch/v1 Job", waitingJob, zone, ""},
		{"batch/v1 Job", waitingJob, "", "nodeSelector: {a: x}, hostname: a"},
		{"batch/v1 Job", strings.Replace(waitingJob, "@}", "}, metadata: {@}", 1),
			"", "labels: {a: x}, annotations: {a: x}"},
		{"v1 Pod", container, "image: 'a:1'", "image: 'a:latest'"},
		{"v1 Pod", container, "image: a", "image: a, args: [a]"},
		{"v1 Pod", container, "image: a", "image: a, resources: {limits: {cpu: 1}}"},
		{"v1 Pod", container, "image: a", "image: a}, {name: d, image: a"},
		{"v1 Pod", container, "image: a", "image: a, imagePullPolicy: Always"},
		{"v1 Pod", lonePod, "initContainers: [{name: d, image: a}]", "initContainers: [{name: d, image: b}]"},
		{"v1 Pod", lonePod, "", "restartPolicy: Always"},
		{"v1 Pod", lonePod, "", "restartPolicy: Never"},
		{"v1 Pod", lonePod, "", "activeDeadlineSeconds: 9"},
		{"v1 Pod", lonePod, "activeDeadlineSeconds: 9", "activeDeadlineSeconds: 8"},
		{"v1 Pod", lonePod, "activeDeadlineSeconds: 9", "activeDeadlineSeconds: 10"},
		{"v1 Pod", lonePod, "activeDeadlineSeconds: 9", ""},
		{"v1 Pod", lonePod, "", "tolerations: [{key: a}]"},
		{"v1 Pod", lonePod, "tolerations: [{key: a}]", "tolerations: [{key: b}]"},
		{"v1 Pod", lonePod, "tolerations: [{key: a, effect: NoExecute, tolerationSeconds: 1}]",
			"tolerations: [{key: a, effect: NoExecute, tolerationSeconds: 2}]"},
		{"v1 Pod", lonePod, "", gate},
		{"v1 Pod", lonePod, gate, "nodeSelector: {a: x}, " + zone},
		{"v1 Pod", lonePod, gate + ", nodeSelector: {a: x}", gate + ", nodeSelector: {a: z}"},
		{"v1 Pod", lonePod, "", "nodeSelector: {a: x}"},
		{"v1 Service", service, "clusterIP: None", "type: ClusterIP"},
		{"v1 Service", balanced, "externalTrafficPolicy: Local, healthCheckNodePort: 30001",
			"externalTrafficPolicy: Local, healthCheckNodePort: 30002"},
		{"v1 Service", balanced, "externalTrafficPolicy: Local, healthCheckNodePort: 30003", "externalTrafficPolicy: Local"},
		{"v1 Service", balanced, "", "externalTrafficPolicy: Local, healthCheckNodePort: 30004"},
		{"v1 PersistentVolumeClaim", claim, "storageClassName: a", "volumeMode: Filesystem"},
		{"v1 PersistentVolumeClaim", claim, "storageClassName: ''", "storageClassName: a"},
		{"v1 PersistentVolumeClaim", claim,
			"dataSourceRef: {kind: PersistentVolumeClaim, name: a}", "dataSourceRef: {kind: PersistentVolumeClaim, name: b}"},
		{"v1 PersistentVolumeClaim",
			"spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}, limits: {storage: @}}}", "2Gi", "3Gi"},
		{"v1 ConfigMap", "immutable: true\nbinaryData: {k: @}", "YQ==", "Yg=="},
		{"v1 Secret", "immutable: true\ndata: {k: @}", "YQ==", "Yg=="},
		{"v1 Secret", "immutable: true\n@", "data: {k: YQ==}", "stringData: {k: a}"},
		{"v1 Secret", "immutable: @", "true", "false"},
		{"v1 ResourceQuota", "spec: {hard: {pods: 1}, scopes: [@]}", "Terminating, BestEffort", "BestEffort, Terminating"},
		{"storage.k8s.io/v1 VolumeAttributesClass", "driverName: @\nparameters: {k: a}", "a", "b"},
		{"storage.k8s.io/v1 CSIDriver", "spec: {@}", "", "volumeLifecycleModes: [Persistent]"},
		{"storage.k8s.io/v1 CSIDriver", "spec: {@}", "", "volumeLifecycleModes: [Ephemeral]"},
		{"resource.k8s.io/v1 ResourceClaim", "spec: " + devices, "deviceClassName: a", "deviceClassName: b"},
		{"resource.k8s.io/v1 ResourceClaimTemplate", "spec: {spec: " + devices + "}",
			"deviceClassName: a", "deviceClassName: b"},
		{"resource.k8s.io/v1 ResourceClaimTemplate", "spec: {spec: " + devices + "}",
			"deviceClassName: a", "deviceClassName: a, allocationMode: ExactCount, count: 1"},
	}) {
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
			agree(t, version(change.before), version(change.after))
		})
	}
	for i, edit := range [][2]string{
		{"scope: Cluster", "scope: Namespaced"}, {"kind: A", "kind: B"}, {"plural: as", "plural: bs"},
		{"group: g", "group: h"}, {"name: v1,", "name: v3,"}, {"name: v2,", "name: v3,"},
	} {
		t.Run("CustomResourceDefinition "+edit[1], func(t *testing.T) {
			before := fmt.Sprintf(definition, i)
			if err := server.InstallCRD(t.Context(), []byte(before)); err != nil {
				t.Fatal(err)
			}
			agree(t, before, strings.Replace(before, edit[0], edit[1], 1))
		})
	}
	for kind, rules := range immutableFields {
		for _, rule := range rules {
			for _, path := range rule.paths {
				if dotted, _, _ := strings.Cut(path, "="); !refused[kind+" "+dotted+" is immutable"] {
					t.Errorf("no change to %s of %s was refused", dotted, kind)
				}
			}
		}
	}
}

const definition = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.g%[1]d.example.com}
spec:
  group: g%[1]d.example.com
  scope: Cluster
  names: {kind: A, plural: as}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
`

func TestWhatOnlyTheClusterKnowsIsANote(t *testing.T) {
	crd := fmt.Sprintf(definition, 0)
	for want, sides := range map[string][2]string{
		"status.storedVersions": {crd, strings.Replace(crd, "name: v2,", "name: v3,", 1)},
		"another class": {
			object("v1", "PersistentVolumeClaim", "spec: {}"),
			object("v1", "PersistentVolumeClaim", "spec: {storageClassName: a}"),
		},
		"stays headless": {object("v1", "Service", "spec: {clusterIP: None}"), object("v1", "Service", "spec: {}")},
	} {
		got := describe(compare(t, file("a.yaml", sides[0], sides[1])))
		if !strings.Contains(got, want) || strings.Contains(got, "!") {
			t.Errorf("want a note on %q, got %s", want, got)
		}
	}
}

func TestOnlyTheRefusedFieldOfAPodIsMarked(t *testing.T) {
	side := func(text string) string { return object("v1", "Pod", strings.Replace(container, "@", text, 1)) }
	got := describe(compare(t, file("a.yaml", side("image: a, tty: false"), side("image: b, tty: true"))))
	const at = "changed spec.containers[name=c]."
	if want := at + `image "a" "b"; ` + at + "tty false true !immutable-field"; got != want {
		t.Errorf("got %s", got)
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
