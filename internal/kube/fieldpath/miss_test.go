package fieldpath_test

import (
	"testing"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

func TestMissMessage(t *testing.T) {
	documents, err := manifest.ReadDocuments([]byte("spec: {size: 1, none: [], pods: [{name: main, image: a}]}"))
	if err != nil {
		t.Fatal(err)
	}
	for field, want := range map[string]string{
		"sepc":                 "the object has no field sepc; nearest: spec",
		"spec.size.x":          "spec.size is a number, so it has no x",
		"spec.none[*]":         "spec.none is an empty list, so it has no [*]",
		"spec.pods[1]":         "spec.pods has no entry [1]; nearest: [0]",
		"spec.pods[name=mian]": "spec.pods has no entry [name=mian]; nearest: [name=main]",
		"spec.pods.image":      "spec.pods is a list, so it has no image; nearest: [*].image",
	} {
		path, err := fieldpath.Parse(field)
		if err != nil {
			t.Fatal(err)
		}
		if _, missed := path.Lookup(documents[0].Value); missed[0].Message() != want {
			t.Errorf("%s: got %q, want %q", field, missed[0].Message(), want)
		}
	}
}
