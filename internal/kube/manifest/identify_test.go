package manifest

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fleetgen/internal/testenv/property"
)

func TestIdentify(t *testing.T) {
	const plain = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\n  namespace: shop\n" +
		"  labels:\n    name: other\nspec:\n  name: inner\n"
	web := ID{Group: "apps", Kind: "Deployment", Namespace: "shop", Name: "web"}
	if id, skimmed := skim([]byte(plain)); !skimmed || id != web {
		t.Errorf("skim gave %v, %v", id, skimmed)
	}
	for text, want := range map[string][]ID{
		plain + "---\n# none\n---\n" + plain:    {web, web},
		strings.ReplaceAll(plain, "\n", "\r\n"): {web},
		`{"apiVersion": "v1", "kind": "List", "items": [` +
			`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "1"}}]}`: {{Kind: "Pod", Name: "1"}},
		"just: data\n": {},
	} {
		if got, err := Identify([]byte(text)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, error %v", text, got, err)
		}
	}
	if _, err := Identify([]byte("a: [\n")); err == nil {
		t.Error("broken YAML was accepted")
	}
}

func TestSkimAgreesWithParse(t *testing.T) {
	oddLine := rapid.SampledFrom([]string{
		"---",
		"# note",
		"",
		"kind: List",
		"data:",
		"metadata:",
		"metadata: {name: flow}",
		"  name: again",
		"  namespace: ns",
		"  namespace: no",
		"  'namespace': quoted",
		"  namespace: 'a'",
		"  namespace: a # b",
		"  <<: {namespace: merged}",
		"  labels:",
		"    namespace: deep",
		"  note: |",
		"    more",
		"   words",
		"  finalizers:",
		"  - namespace: x",
		"- kind: X",
		"  namespace : spaced",
		"  ? namespace",
		"  : x",
	})
	property.Check(t, func(t *rapid.T) {
		lines := []string{
			"apiVersion: g/v1",
			"kind: K",
			"metadata:",
			"  name: " + rapid.SampledFrom([]string{"web", "n", "1a", "Null", "a.b"}).Draw(t, "name"),
		}
		for range rapid.IntRange(0, 3).Draw(t, "extras") {
			lines = slices.Insert(lines, rapid.IntRange(0, len(lines)).Draw(t, "at"), oddLine.Draw(t, "line"))
		}
		data := []byte(strings.Join(lines, "\n") + "\n")
		id, skimmed := skim(data)
		if objects, err := Parse(data); skimmed && err == nil && (len(objects) != 1 || objects[0].ID != id) {
			t.Fatalf("skimmed %v from\n%s\nbut parsed %v", id, data, objects)
		}
	})
}
