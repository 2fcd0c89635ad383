package lint

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv/property"
)

// Random layers add to one list in every way. A line, if there is one, must be the one that added the entry.
func TestLocateNeverGuesses(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var layers []*sources.Module
		var list []manifest.Value
		var origins []place
		plain := true
		for depth := range rapid.IntRange(1, 4).Draw(t, "layers") {
			layer := &sources.Module{Path: fmt.Sprint("layer", depth), Text: "things { [\"a\"] { env {\n"}
			if rapid.IntRange(0, 4).Draw(t, "replaces") == 0 {
				layer.Text, list, origins, plain = "things { [\"a\"] { env = new {\n", nil, nil, true
			}
			for i := range rapid.IntRange(0, 3).Draw(t, "members") {
				name := rapid.SampledFrom([]string{"A", "B"}).Draw(t, "name")
				form := rapid.SampledFrom([]struct {
					source  string
					entries int
					plain   bool
				}{
					{`new { name = "%s" }`, 1, true},
					{`new { name = names.%s }`, 1, true},
					{`variable("%s")`, 1, true},
					{`when (yes) { new { name = "%s" } }`, 1, false},
					{`when (no) { new { name = "%s" } }`, 0, false},
					{`for (_ in two) { new { name = "%s" } }`, 2, false},
					{`...lists.two%s`, 2, false},
				}).Draw(t, "form")
				layer.Text += fmt.Sprintf(form.source, name) + ";\n"
				plain = plain && form.plain
				for range form.entries {
					list = append(list, map[string]manifest.Value{"name": name})
					origins = append(origins, place{file: layer.Path, line: i + 2})
				}
			}
			layer.Text += "} } }"
			layers = append(layers, layer)
		}
		o := &object{
			Object: manifest.Object{ID: manifest.ID{Kind: "Thing", Name: "a"}, Fields: map[string]manifest.Value{"env": list}},
			leaf:   &render.Leaf{}, file: &render.File{Module: "leaf"},
		}
		for i, want := range origins {
			got := locate(o, entryOf(below(nil, "env"), i), layers)
			if vague := !plain && got.line == 0 && (got.file == "leaf" || got.file == want.file); got != want && !vague {
				t.Fatalf("entry %d is at %v, want %v", i, got, want)
			}
		}
	})
}
