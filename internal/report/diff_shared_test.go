package report

import (
	"fmt"
	"strings"
	"testing"

	"fleetgen/internal/kube/diff"
)

// labelled adds a label to the 4 objects of each leaf. Half of them had no labels. One changes in another way too.
func labelled(t *testing.T, leaves int) Comparison {
	var files []diff.File
	for leaf := range leaves {
		for i, kind := range []string{"Service", "Deployment", "Role", "Thing"} {
			side := func(labels string, size int) []byte {
				const text = "{apiVersion: v1, kind: %s, metadata: {name: n%d, %s}, size: %d}"
				return fmt.Appendf(nil, text, kind, leaf, labels, size)
			}
			team := fmt.Sprint("team: app", leaf)
			file := diff.File{Owner: fmt.Sprintf("app%d/prod/eu", leaf), Path: kind + ".yaml"}
			file.Old, file.New = side("", 1), side("labels: {"+team+"}", 1)
			if i%2 == 0 {
				file.Old, file.New = side("labels: {a: b}", 1), side("labels: {a: b, "+team+"}", 1)
			}
			if leaf == 0 && kind == "Thing" {
				file.New = side("labels: {"+team+", own: x}", 2)
			}
			files = append(files, file)
		}
	}
	result, err := diff.Compare(files)
	if err != nil {
		t.Fatal(err)
	}
	return Comparison{Result: result, Against: "out/"}
}

func TestALabelOnEveryObjectIsOneChange(t *testing.T) {
	c := labelled(t, 15)
	for _, text := range []string{Style{}.Diff(c), DiffMarkdown(c)} {
		wantIn(t, text, "~ 60 objects changed in all 15 leaves\n", `metadata.labels.team: (absent) → "{app}"`,
			"~ Thing/n0 changed in app0/prod/eu\n    metadata.labels.own: (absent) → \"x\"\n    size: 1 → 2\n")
		if strings.Count(text, "team") != 1 || strings.Count(text, "\n~ ") != 2 {
			t.Errorf("got:\n%s", text)
		}
	}
	if text := (Style{}).Diff(labelled(t, 1)); strings.Count(text, "team") != 4 {
		t.Errorf("one leaf does not show each object:\n%s", text)
	}
}

func TestAnInsertedArgumentIsOneLine(t *testing.T) {
	var before []any
	for i := range 8 {
		before = append(before, fmt.Sprintf("--some-long-option-%d=true", i))
	}
	after := append([]any{before[0], "--insecure"}, before[1:]...)
	text := Style{}.Diff(oneField(diff.Field{Action: diff.Changed, Old: before, New: after}))
	wantIn(t, text, "\n+     - --insecure\n")
	if strings.Count(text, "\n+") != 1 || strings.Contains(text, "\n-") {
		t.Errorf("got:\n%s", text)
	}
}
