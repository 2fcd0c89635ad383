package bootstrap

import (
	"strings"
	"testing"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
)

func stepOf(t *testing.T, metadata string) *Step {
	objects, err := manifest.Parse([]byte("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, " + metadata + "}"))
	if err != nil {
		t.Fatal(err)
	}
	return &Step{
		Ref:    client.Ref{Resource: client.Resource{Kind: "ConfigMap", Namespaced: true}, Namespace: "ns", Name: "a"},
		object: objects[0],
		app:    &application{Application: argocd.ReadApplication(manifest.Object{ID: manifest.ID{Name: "app"}})},
	}
}

func TestWhatIsLeftToArgoCD(t *testing.T) {
	const (
		label   = "labels: {app.kubernetes.io/instance: app}, "
		other   = "labels: {app.kubernetes.io/instance: other}, "
		applied = "managedFields: [{manager: argocd-controller, operation: Apply}]"
	)
	for name, c := range map[string]struct {
		rendered, live string
		adopted, left  bool
	}{
		"bootstrapped":                 {"", applied, false, false},
		"bootstrapped, not yet synced": {"", applied, true, false},
		"synced client-side": {"", "managedFields: [{manager: argocd-controller, operation: Update}]", false,
			true},
		"another Application's": {"", "annotations: {argocd.argoproj.io/tracking-id: 'other:/ConfigMap:ns/a'}",
			false, true},
		"replaced": {"", "managedFields: [{manager: argocd-application-controller, operation: Update}]", false,
			true},
		"tracked by a custom label":     {"", "labels: {example.com/app: app}, " + applied, false, true},
		"tracked by label":              {"", label + applied, false, true},
		"another Application's label":   {"", other + applied, false, true},
		"a label that Helm set":         {"", other + "managedFields: [{manager: helm, operation: Update}]", false, false},
		"the chart's own label":         {label, label + applied, false, false},
		"the chart's own label, synced": {label, label + applied, true, true},
	} {
		step := stepOf(t, c.rendered)
		step.live, step.app.adopted = stepOf(t, c.live).object.Fields, c.adopted
		if why := step.whyLeave(); (why != "") != c.left {
			t.Errorf("%s: got %q", name, why)
		}
	}
}

func TestLastApplied(t *testing.T) {
	for name, c := range map[string]struct {
		metadata, record string
		fits             bool
	}{
		"client-side": {"",
			`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"annotations":{},"name":"a","namespace":"ns"}}` + "\n", true},
		"server-side": {"annotations: {argocd.argoproj.io/sync-options: 'Prune=false, ServerSideApply=true'}", "", true},
		"too large":   {"annotations: {a: " + strings.Repeat("x", 130<<10) + "}", "", false},
	} {
		body, fits := stepOf(t, c.metadata).body()
		record := manifest.TextAt(body, "metadata", "annotations", argocd.LastAppliedAnnotation)
		if record != c.record || fits != c.fits {
			t.Errorf("%s: got %.100q, %v", name, record, fits)
		}
	}
}
