package get

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fleetgen/internal/fleet/objectref"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/get/grid"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

func TestOddNeedsAMajority(t *testing.T) {
	for values, want := range map[string]string{
		"a": ".", "ab": "..", "aab": "..*", "baa": "*..", "abc": "...", "aabb": "....", "aabc": "....", "abaca": ".*.*.",
	} {
		cells := make([]grid.Cell, len(values))
		for i := range cells {
			cells[i].Variant = int(values[i])
		}
		grid.Table{Cells: cells}.MarkOdd()
		got := ""
		for _, cell := range cells {
			got += map[bool]string{true: "*", false: "."}[cell.Odd]
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", values, got, want)
		}
	}
}

func TestGeneralNames(t *testing.T) {
	for _, test := range []struct{ uses, want string }{
		{"dev/c1:a-dev-c1 prod/c2:a-prod-c2", "a-{env}-{cluster} a-{env}-{cluster}"},
		{"dev/dev-1:a-dev-1 prod/prod-1:a-prod-1", "a-{cluster} a-{cluster}"},
		{"dev/c1:a-dev dev/c2:a-dev", "a-dev a-dev"},
		{"dev/c1:devtools qa/c1:qatools", "devtools qatools"},
		{"dev/c1:to-c1 dev/c1:to-c2 dev/c2:to-c1 dev/c2:to-c2", "to-c1 to-c2 to-c1 to-c2"},
		{"dev/c1:a-dev dev/c1:a-{env} qa/c1:a-qa", "a-dev a-{env} a-qa"},
	} {
		var uses []grid.Use
		for text := range strings.FieldsSeq(test.uses) {
			place, name, _ := strings.Cut(text, ":")
			leaf, _ := tree.ParseID("app/" + place)
			uses = append(uses, grid.Use{Name: name, Leaf: leaf})
		}
		if got := strings.Join(grid.GeneralNames(uses), " "); got != test.want {
			t.Errorf("%s: got %s, want %s", test.uses, got, test.want)
		}
	}
}

func ask(t *testing.T, field string, files ...render.File) ([]grid.Table, error) {
	t.Helper()
	path, err := fieldpath.Parse(field)
	if err != nil {
		t.Fatal(err)
	}
	leaves := []render.Leaf{{ID: tree.ID{App: "a", Env: "dev", Cluster: "c1"}, Files: files}}
	return Ask(t.Context(), leaves, Question{Objects: objectref.Ref{Kind: "*", Name: "x"}, Field: path})
}

func file(kind, name, rest string) render.File {
	return render.File{
		Path:    name + ".yaml",
		Data:    fmt.Appendf(nil, "apiVersion: v1\nkind: %s\nmetadata: {name: %s}\n%s\n", kind, name, rest),
		Objects: []manifest.ID{{Kind: kind, Name: name}},
	}
}

func TestOnlyMatchingFilesAreParsed(t *testing.T) {
	if _, err := ask(t, "data", file("ConfigMap", "x", "data: {}"), file("ConfigMap", "y", "data: {")); err != nil {
		t.Error(err)
	}
	if _, err := ask(t, "data", file("ConfigMap", "x", "data: {")); err == nil {
		t.Error("a matching file that does not parse was passed over")
	}
}

func TestNoPathTellsASecret(t *testing.T) {
	files := []render.File{
		file("Secret", "x", "stringData: {k: swordfish, nested: {swordfish: [{name: swordfish}]}}"),
		file(
			"Thing",
			"x",
			`spec: {extra: [{kind: Secret, data: {k: swordfish}}], text: "kind: Secret\nstringData: {k: swordfish}"}`,
		),
	}
	fields := []string{
		"spec.extra[data.k=no]",
		"spec.extra[*].data.k",
		"spec.text",
		"stringData.nested.no",
		"stringData.k",
	}
	for depth := range 7 {
		fields = append(fields, strings.Repeat("[*]", depth))
	}
	masked := 0
	for _, field := range fields {
		tables, err := ask(t, field, files...)
		if got := fmt.Sprint(tables, err); strings.Contains(got, "swordfish") {
			t.Errorf("%s: %s", field, got)
		}
		if slices.ContainsFunc(tables, func(table grid.Table) bool { return table.Cells[0].Masked }) {
			masked++
		}
	}
	if masked < 8 {
		t.Errorf("only %d paths reached a secret", masked)
	}
}
