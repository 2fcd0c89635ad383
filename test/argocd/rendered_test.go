package argocd

import (
	"fmt"
	"strings"
	"testing"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv/argocd"
)

const switchedObjects = `apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .Release.Name }}}
data:
  values: {{ toJson .Values | quote }}
  release: {{ .Release.Namespace }} {{ .Release.Service }} {{ .Capabilities.APIVersions.Has "apps/v1/Deployment" }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {mode: "0644", country: "NO"}}
spec:
  replicas: {{ .Values.replicas }}
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1"}]}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: switched}}
---
{apiVersion: switched.example.com/v1, kind: Tart, metadata: {name: tart}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: hook, annotations: {helm.sh/hook: pre-install}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: test, annotations: {helm.sh/hook: test}}}
`

const switchedCRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tarts.switched.example.com}
spec:
  group: switched.example.com
  scope: Namespaced
  names: {kind: Tart, plural: tarts}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`

func TestRenderingAChartChangesNothingInTheCluster(t *testing.T) {
	t.Parallel()
	rig := argocd.ForTest(t)
	const policy = `syncPolicy { automated = true; prune = true; syncOptions { "CreateNamespace=true" } }`
	repo := startFleet(t, rig, "switched", policy)
	repo.Write(t, "chart/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}")
	repo.Write(t, "chart/values.yaml", "{replicas: 1, removed: default}")
	repo.Write(t, "chart/templates/objects.yaml", switchedObjects)
	repo.Write(t, "chart/crds/tarts.yaml", switchedCRD)
	writeLayer(t, repo, "switched", fmt.Sprintf(`helm {
		namespace = "switched"
		charts { ["web"] { repoURL = %q; path = "chart"; values { new { replicas = 2; removed = null; big = 5242880 } } } }
	}`, repo.URL))
	const leaf, application = "switched/prod/eu-west-1", "switched-prod-eu-west-1"
	writeLayer(t, repo, leaf, "")
	renderAndPush(t, repo)
	rig.Hub.Create(t, documentedRoot(t, repo, "switched"))
	wantSynced(t, repo, "switched", application)

	writeLayer(t, repo, leaf, `helm { charts { ["web"] { render = true } } }`)
	repo.Shell(t, "fleetgen vendor")
	told := repo.Shell(t, "fleetgen diff || test $? = 1")
	if !strings.Contains(told, "its objects stay in the cluster") || strings.Contains(strings.ToLower(told), "danger") {
		t.Errorf("the diff of the switch is:\n%s", told)
	}
	repo.Shell(t, "fleetgen eval")
	rendered, err := manifest.Parse([]byte(repo.Shell(t, "for file in out/"+leaf+"/*; do echo ---; cat $file; done")))
	if err != nil || len(rendered) != 6 {
		t.Fatalf("got %d objects, want all but the test hook: %v", len(rendered), err)
	}
	if rig.Spoke.Get(t, configMapRef("switched", "test")) != nil {
		t.Error("Argo CD ran the test hook")
	}
	var refs []argocd.Ref
	for _, object := range rendered {
		id := object.ID
		ref := argocd.Ref{
			APIVersion: manifest.TextAt(object.Fields, "apiVersion"), Kind: id.Kind, Namespace: id.Namespace, Name: id.Name,
		}
		refs = append(refs, ref)
		if applied := appliedByArgoCD(t, rig.Spoke, ref); !manifest.Equal(applied, object.Fields) {
			t.Errorf("Argo CD rendered\n%v\nand fleetgen\n%v", applied, object.Fields)
		}
	}

	wantKept := watchOver(t, rig.Spoke, refs...)
	repo.Push(t)
	wantSynced(t, repo, "switched", application)
	spec := rig.Hub.Get(t, argocd.ApplicationRef(application)).Object["spec"]
	if manifest.At(spec, "sources") != nil || manifest.TextAt(spec, "source", "path") != "out/"+leaf {
		t.Fatalf("the Application has not switched: %v", spec)
	}
	wantKept()
}

// appliedByArgoCD returns the manifest that Argo CD last applied, without its own marks.
func appliedByArgoCD(t *testing.T, cluster *argocd.Cluster, ref argocd.Ref) map[string]manifest.Value {
	t.Helper()
	liveUID(t, cluster, ref)
	text := cluster.Get(t, ref).GetAnnotations()["kubectl.kubernetes.io/last-applied-configuration"]
	applied, err := manifest.Parse([]byte(text))
	if err != nil || len(applied) != 1 {
		t.Fatalf("%s has no applied manifest: %v", ref, err)
	}
	metadata := manifest.MapAt(applied[0].Fields, "metadata")
	annotations := manifest.MapAt(metadata, "annotations")
	delete(annotations, "argocd.argoproj.io/tracking-id")
	delete(metadata, "finalizers") // it gives one to a hook
	if len(annotations) == 0 {
		delete(metadata, "annotations")
	}
	return applied[0].Fields
}
