package argocd

import (
	"fmt"
	"testing"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv/argocd"
)

func TestWhatArgoCDWouldMisreadArrives(t *testing.T) {
	t.Parallel()
	rig := argocd.ForTest(t)
	repo := startFleet(t, rig, "misread", "syncPolicy { automated = true }")
	repo.Write(t, "chart/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}")
	// Encoded, since Argo CD cannot read a manifest that holds the character itself.
	repo.Write(t, "chart/templates/a.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: {{ .Release.Name }}}\n"+
		`data: {text: {{ .Values.text | default "none" | urlquery }}, other: {{ .Values.other | default "none" }}}`)
	writeLayer(t, repo, "misread", fmt.Sprintf(`namespaces { ["misread"] {} }
		customResourceDefinitions { ["piecharts.example.com"] { spec {
			group = "example.com"; scope = "Namespaced"; names { kind = "PieChart"; plural = "piecharts" }
			versions { new { name = "v1"; served = true; storage = true; schema { openAPIV3Schema { type = "object" } } } }
		} } }
		resources { ["pie"] { apiVersion = "example.com/v1"; kind = "PieChart" } }
		helm {
			namespace = "misread"
			charts { ["generated"] { repoURL = %q; path = "chart"; values { new { text = "a\u{7F}"; other = "set" } } } }
		}`, repo.URL))
	writeLayer(t, repo, "misread/prod/eu-west-1", "")
	renderAndPush(t, repo)
	rig.Hub.Create(t, documentedRoot(t, repo, "misread"))
	wantSynced(t, repo, "misread", "misread-prod-eu-west-1")
	liveUID(t, rig.Spoke, argocd.Ref{APIVersion: "example.com/v1", Kind: "PieChart", Namespace: "misread", Name: "pie"})

	// The same values as an object are all lost, which is why the template writes them as text.
	rig.Hub.Create(t, fmt.Sprintf(`{apiVersion: argoproj.io/v1alpha1, kind: Application,
  metadata: {name: misread-object, namespace: argocd},
  spec: {project: default, syncPolicy: {automated: {}}, destination: {name: %s, namespace: misread},
    source: {repoURL: %q, path: chart, helm: {valuesObject: {text: "a\u007f", other: set}}}}}`,
		rig.Spoke.Name, repo.URL))
	repo.Settle(t)
	for name, want := range map[string]string{"generated": "a%7F set", "misread-object": "none none"} {
		liveUID(t, rig.Spoke, configMapRef("misread", name))
		data := rig.Spoke.Get(t, configMapRef("misread", name)).Object["data"]
		if got := manifest.TextAt(data, "text") + " " + manifest.TextAt(data, "other"); got != want {
			t.Errorf("%s has %q, want %q", name, got, want)
		}
	}
}
