package templates_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// helmLayer is a layer that adds each of values to a chart of its own.
func helmLayer(values ...string) string {
	var charts strings.Builder
	for i, elements := range values {
		fmt.Fprintf(&charts, `["c%d"] { repoURL = "example.com"; chart = "c"; version = "1"`, i)
		fmt.Fprintf(&charts, "\nvalues { %s } }\n", elements)
	}
	return "amends \"...\"\nhelm { namespace = \"ns\"; charts {\n" + charts.String() + "} }\n"
}

// A leaf parses and renders the files that it reads itself, and takes over the work on those of its app.
func TestSharedFilesRenderAsOwnFilesDo(t *testing.T) {
	texts := []string{
		"a: {b: \"one\\n\\n  two\\n\", c: [\"x\\ny\", {d: \"x\\n\\n\"}, [[1], []]], d: {}}",
		`a: {"one\ntwo": {b: 1}, "": [1], "1": {"2": [1.0]}, "a: b": {c: "\t"}, "\0": {"\0": ["\0"]}}`,
		`a: {"<<": {b: [1]}}`,
		`a: {b: {"\x7f": 1}}`,
		"a: " + strings.Repeat("{a: ", 30) + "1" + strings.Repeat("}", 30),
	}
	// Whether a key is too long for its line depends on how far it is indented.
	for _, length := range []int{985, 990, 995, 1000, 1030} {
		for _, start := range []string{"k", "_"} {
			texts = append(texts, fmt.Sprintf("a:\n  ? %s\n  : b:\n      ? %[1]s\n      : [1]", strings.Repeat(start, length)))
		}
	}
	var overrides []string
	awkward := texts
	texts = nil
	for _, text := range awkward {
		for _, override := range []string{"null", "new { a { e = 1 } }", "new { z = null }"} {
			texts, overrides = append(texts, text), append(overrides, override)
		}
	}
	for seed := range 40 {
		pair := rapid.SliceOfN(randomMap(2), 2, 2).Example(seed)
		texts, overrides = append(texts, pair[0].yaml), append(overrides, pair[1].pkl)
	}

	files := map[string]string{"fleet/fleet.pkl": amendsTemplate}
	var reads, both []string
	for i, text := range texts {
		files[fmt.Sprintf("fleet/%d.yaml", i)] = text
		reads = append(reads, fmt.Sprintf(`read("../%d.yaml")`, i))
		both = append(both, fmt.Sprintf(`read("../../../%d.yaml"); %s`, i, overrides[i]))
	}
	files["fleet/shared/fleet.pkl"] = helmLayer(reads...)
	files["fleet/shared/dev/c1/fleet.pkl"] = helmLayer(overrides...)
	files["fleet/own/dev/c1/fleet.pkl"] = helmLayer(both...)
	rendered := newProject(t, files).render("fleet/shared/dev/c1/fleet.pkl", "fleet/own/dev/c1/fleet.pkl")
	sourcesOf := func(app string) []string {
		return strings.Split(rendered["_argocd/c1/"+app+"-dev-c1.yaml"], "- repoURL:")[1:]
	}
	shared, own := sourcesOf("shared"), sourcesOf("own")
	if len(shared) != len(texts) || len(own) != len(texts) {
		t.Fatalf("%d and %d sources for %d charts", len(shared), len(own), len(texts))
	}
	for i, text := range texts {
		if shared[i] != own[i] {
			t.Errorf("%q with %s\nshared:%s\nown:%s", text, overrides[i], shared[i], own[i])
		}
	}
}

func TestFilesAreSharedFromTheLayerThatCanNameThem(t *testing.T) {
	p := newProject(t, map[string]string{
		"fleet/fleet.pkl": amendsTemplate,
		"fleet/shop/fleet.pkl": helmLayer(
			`read("all.yaml"); read("\(module.env).yaml"); read("\(module.cluster).yaml")`,
		),
		"fleet/shop/all.yaml":         "a: 1",
		"fleet/shop/dev.yaml":         "a: 2",
		"fleet/shop/c1.yaml":          "a: 3",
		"fleet/shop/dev/fleet.pkl":    helmLayer(),
		"fleet/shop/dev/c1/fleet.pkl": helmLayer(),
		"shared.pkl": `import "templates/internal/valuesShared.pkl"
import "fleet/shop/dev/c1/fleet.pkl" as leaf
output { text = leaf.helm.charts["c0"].values.toList()
  .mapIndexed((index, it) -> valuesShared.inherited(leaf, "c0", index, it) != null).join(" ") }`,
	})
	if got := p.pkl("eval", "shared.pkl"); got != "true true false" {
		t.Errorf("shared: %s", got)
	}
}
