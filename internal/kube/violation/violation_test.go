package violation

import (
	"testing"

	"fleetgen/internal/kube/manifest"
)

func TestPathOf(t *testing.T) {
	objects, err := manifest.Parse([]byte(`{apiVersion: v1, kind: X, metadata: {name: x, labels: {a.b/c: d, "1": e}},
  spec: {ports: [{name: a}], "x[y]": {z: 1}}}`))
	if err != nil {
		t.Fatal(err)
	}
	for spelt, want := range map[string]string{
		"":                       "",
		"spec.ports[0].name":     "spec.ports[0].name",
		"spec.ports[3].name":     "spec.ports[3].name",
		"spec.absent.deeper":     "spec.absent.deeper",
		"metadata.labels[a.b/c]": `metadata.labels["a.b/c"]`,
		"metadata.labels.a.b/c":  `metadata.labels["a.b/c"]`,
		"metadata.labels[1]":     `metadata.labels.1`,
		"spec[x[y]].z":           `spec["x[y]"].z`,
	} {
		if got := PathOf(spelt, objects[0].Fields).String(); got != want {
			t.Errorf("%s: got %s", spelt, got)
		}
	}
}
