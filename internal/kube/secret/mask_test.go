package secret_test

import (
	"encoding/json"
	"testing"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

func TestMask(t *testing.T) {
	for _, c := range []struct{ kind, body, path, want string }{
		{"Secret", "data: {a: x}", "data", `{"a":"(hidden)"}`},
		{"Secret", "stringData: {a: x}", "stringData.a", `"(hidden)"`},
		{"Secret", "data: [x]", "data[0]", `"(hidden)"`},
		{"Secret", "type: Opaque", "type", `"Opaque"`},
		{"ConfigMap", "data: {a: x}", "data", `{"a":"x"}`},
		{"ConfigMap", `data: {a: "stringData: {b: x}"}`, "data", `{"a":"(hidden)"}`},
		{"Thing", "spec: [{kind: Secret, data: {a: x}}]", "spec[0].data.a", `"(hidden)"`},
	} {
		objects, err := manifest.Parse([]byte("apiVersion: v1\nkind: " + c.kind + "\n" + c.body))
		if err != nil {
			t.Fatal(err)
		}
		path, err := fieldpath.Parse(c.path)
		if err != nil {
			t.Fatal(err)
		}
		found, _ := path.Lookup(objects[0].Fields)
		shown, masked := secret.Mask(objects[0], path, found[0].Value)
		got, _ := json.Marshal(shown)
		if string(got) != c.want || masked == manifest.Equal(shown, found[0].Value) {
			t.Errorf("%s %s: got %s, masked %v; want %s", c.kind, c.body, got, masked, c.want)
		}
	}
}
