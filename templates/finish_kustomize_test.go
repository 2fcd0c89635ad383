package templates_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
)

// againstKustomize gives the same objects to a leaf with this body and to a kustomization, and returns both.
func againstKustomize(t *testing.T, objects, body, kustomization string) (project, string) {
	t.Helper()
	p := newProject(t, map[string]string{
		"fleet/fleet.pkl":          amendsTemplate + `upstream { files { read("up.yaml") } }`,
		"fleet/up.yaml":            objects,
		"fleet/kustomization.yaml": "resources: [up.yaml]\n" + kustomization,
		leafModule:                 amendsParent + body,
	})
	cmd := exec.CommandContext(t.Context(), testenv.Program(t, "kustomize"), "build", filepath.Join(p.dir, "fleet"))
	built, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("kustomize: %v\n%s", err, built)
	}
	return p, string(built)
}

func flowObject(apiVersion, kind, metadata, rest string) string {
	return fmt.Sprintf("---\n{apiVersion: %s, kind: %s, metadata: {%s}, %s}\n", apiVersion, kind, metadata, rest)
}

const (
	rbacV1       = "rbac.authorization.k8s.io/v1"
	finishAll    = `finish { namespace = "ns"; labels { ["team"] = "shop" }; annotations { ["owner"] = "me" } }` + "\n"
	kustomizeAll = "namespace: ns\ncommonAnnotations: {owner: me}\n" +
		"labels: [{pairs: {team: shop}, includeTemplates: true}]\n"
	plainTemplate = "template: {metadata: {labels: {app: a, team: old}}, spec: {containers: [{name: a, image: web}]}}"
)

func TestFinishAgreesWithKustomize(t *testing.T) {
	t.Parallel()
	var containers []string
	for i, image := range []string{
		"web", "web:1", "web@" + someDigest, "web:1@" + someDigest, "web2:1", "my/web:1", "docker.io/library/web:1",
		"localhost:5000/db", "localhost:5000/db:1", "pinned:1", "both",
	} {
		containers = append(containers, fmt.Sprintf("{name: c%d, image: %q}", i, image))
	}
	pod := "spec: {containers: [" + strings.Join(containers, ", ") + "], initContainers: [{name: i, image: web}], " +
		"volumes: [{name: v, image: {reference: web}}]}"
	const selector = "selector: {matchLabels: {app: a}}, "
	const subjects = "subjects: [{kind: ServiceAccount, name: a}, {kind: User, name: u}, " +
		"{kind: ServiceAccount, name: far, namespace: far}]"
	objects := flowObject("v1", "Pod", "name: a", pod) +
		flowObject("apps/v1", "Deployment", "name: b", "spec: {template: {"+pod+"}}") +
		flowObject("v1", "ReplicationController", "name: a", "spec: {selector: {app: a}, "+plainTemplate+"}") +
		flowObject("batch/v1", "CronJob", "name: a", "spec: {jobTemplate: {spec: {"+plainTemplate+"}}}") +
		flowObject("batch/v1", "Job", "name: a", "spec: {"+plainTemplate+"}") +
		flowObject("v1", "Service", "name: a, labels: {team: old, b: c}", "spec: {selector: {app: a}}") +
		flowObject("policy/v1", "PodDisruptionBudget", "name: a", "spec: {"+selector+"}") +
		flowObject("v1", "ConfigMap", "name: a", "data: {image: web}") +
		flowObject("v1", "ServiceAccount", "name: a", "") +
		flowObject(rbacV1, "ClusterRole", "name: a", "") +
		flowObject(rbacV1, "RoleBinding", "name: a", subjects) +
		flowObject(rbacV1, "ClusterRoleBinding", "name: a", subjects) +
		flowObject("a.io/v1", "Prometheus", "name: a", "spec: {image: web, containers: [{name: a, image: web}]}")
	for _, kind := range []string{"Deployment", "DaemonSet", "ReplicaSet", "StatefulSet"} {
		objects += flowObject("apps/v1", kind, "name: a", "spec: {"+selector+plainTemplate+"}")
	}
	p, built := againstKustomize(t, objects, finishAll+fmt.Sprintf(
		`imageTags { ["web"] = "2"; ["localhost:5000/db"] = "3"; ["pinned"] = "%s"; ["both"] = "4@%[1]s" }`, someDigest,
	), kustomizeAll+fmt.Sprintf(`images:
- {name: web, newTag: "2"}
- {name: "localhost:5000/db", newTag: "3"}
- {name: pinned, digest: "%s"}
- {name: both, newTag: "4", digest: "%[1]s"}
`, someDigest))
	wantObjects(t, p, built)
}

// Each case is a row of the table in docs/finish.md. It fails if either side changes its mind.
func TestWhereFinishDiffersFromKustomize(t *testing.T) {
	const marks = "labels: {team: shop}, annotations: {owner: me}"
	const clusterWide = "spec: {group: a.io, scope: Cluster, names: {kind: W}}"
	const crdAPI, crd = "apiextensions.k8s.io/v1", "CustomResourceDefinition"
	const claims = "spec: {volumeClaimTemplates: [{metadata: {name: v}}]}"
	const ownAccount = "subjects: [{kind: ServiceAccount, name: theirs}]"
	for name, c := range map[string]struct{ objects, want string }{
		"a stated namespace": {
			flowObject("v1", "ConfigMap", "name: a, namespace: own", ""),
			flowObject("v1", "ConfigMap", "name: a, namespace: own, "+marks, ""),
		},
		"a Namespace": {
			flowObject("v1", "Namespace", "name: a", ""),
			flowObject("v1", "Namespace", "name: a, "+marks, ""),
		},
		"a cluster-scoped custom resource": {
			flowObject(crdAPI, crd, "name: ws.a.io", clusterWide) + flowObject("a.io/v1", "W", "name: a", ""),
			flowObject(crdAPI, crd, "name: ws.a.io, "+marks, clusterWide) + flowObject("a.io/v1", "W", "name: a, "+marks, ""),
		},
		"a subject that is not among the objects": {
			flowObject(rbacV1, "ClusterRoleBinding", "name: a", ownAccount),
			flowObject(rbacV1, "ClusterRoleBinding", "name: a, "+marks,
				"subjects: [{kind: ServiceAccount, name: theirs, namespace: ns}]"),
		},
		"a RoleBinding elsewhere": {
			flowObject(rbacV1, "RoleBinding", "name: a, namespace: own", ownAccount),
			flowObject(rbacV1, "RoleBinding", "name: a, namespace: own, "+marks, ownAccount),
		},
		"a claim template": {
			flowObject("apps/v1", "StatefulSet", "name: a", claims),
			flowObject("apps/v1", "StatefulSet", "name: a, namespace: ns, "+marks, claims),
		},
		"a custom resource's pod template": {
			flowObject("a.io/v1", "Rollout", "name: a", "spec: {template: {spec: {containers: [{name: a}]}}}"),
			flowObject("a.io/v1", "Rollout", "name: a, namespace: ns, "+marks,
				"spec: {template: {metadata: {"+marks+"}, spec: {containers: [{name: a}]}}}"),
		},
		"a PodTemplate": {
			flowObject("v1", "PodTemplate", "name: a", "template: {spec: {containers: [{name: a}]}}"),
			flowObject("v1", "PodTemplate", "name: a, namespace: ns, "+marks,
				"template: {metadata: {"+marks+"}, spec: {containers: [{name: a}]}}"),
		},
		"an ephemeral container": {
			flowObject("v1", "Pod", "name: a", "spec: {ephemeralContainers: [{name: a, image: web}]}"),
			flowObject("v1", "Pod", "name: a, namespace: ns, "+marks,
				`spec: {ephemeralContainers: [{name: a, image: "web:2"}]}`),
		},
		"a SOPS file": {upstreamSOPS, upstreamSOPS},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, built := againstKustomize(t, c.objects, finishAll+`imageTags { ["web"] = "2" }`,
				kustomizeAll+`images: [{name: web, newTag: "2"}]`)
			wantObjects(t, p, c.want)
			if reflect.DeepEqual(objectsIn(t, built), objectsIn(t, c.want)) {
				t.Error("Kustomize agrees")
			}
		})
	}
}
