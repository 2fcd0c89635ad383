package report

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

func at(key string) fieldpath.Path { return fieldpath.Path{{Key: key}} }

func oneField(f diff.Field) Comparison {
	f.Path = at("x")
	return Comparison{Against: "out/", Result: &diff.Result{Owners: []string{"a/b/c"}, Objects: []diff.Object{
		{
			Owner:  "a/b/c",
			File:   "a/b/c/m.yaml",
			ID:     manifest.ID{Kind: "Map", Name: "m"},
			Action: diff.Changed,
			Fields: []diff.Field{f},
		},
	}}}
}

// everyLeaf makes a fleet of 1,500 leaves with one object each.
func everyLeaf(object func(app string, serial int) diff.Object) Comparison {
	result := &diff.Result{}
	for serial := range 1500 {
		app := fmt.Sprintf("app%02d", serial/50)
		o := object(app, serial)
		o.Owner = fmt.Sprintf("%s/env%d/cluster%d", app, serial/10%5, serial%10)
		result.Owners, result.Objects = append(result.Owners, o.Owner), append(result.Objects, o)
	}
	return Comparison{Result: result, Against: "out/"}
}

func wantIn(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, clip(text, 3000))
		}
	}
}

func TestNoChanges(t *testing.T) {
	c := Comparison{Against: "out/", Result: &diff.Result{Owners: []string{"a", "b"}}}
	if got := (Style{}).Diff(c); got != "No changes against out/ (2 leaves)\n" {
		t.Errorf("got %q", got)
	}
	c.Reformatted = []string{"a/x.yaml"}
	wantIn(t, Style{}.Diff(c), "No changes", "1 file differs only in key order")
}

func TestValuesAreUnambiguous(t *testing.T) {
	long := strings.Repeat("a", 500)
	for want, field := range map[string]diff.Field{
		`x: "1" → 1`:                             {Action: diff.Changed, Old: "1", New: json.Number("1")},
		`x: null → "null"`:                       {Action: diff.Changed, New: "null"},
		`x: (absent) → null`:                     {Action: diff.Added},
		`x: "" → (absent)`:                       {Action: diff.Removed, Old: ""},
		`x: "a" → "a\n"`:                         {Action: diff.Changed, Old: "a", New: "a\n"},
		`x: (secret) → (another secret)`:         {Action: diff.Changed, Old: "p", New: "q", Masked: true},
		`x: reordered ["a", "b"] → ["b", "a"]`:   {Action: diff.Reordered, Old: []any{"a", "b"}, New: []any{"b", "a"}},
		"      a\n-     b\n+     b␣\n":           {Action: diff.Changed, Old: "a\nb\n", New: "a\nb \n"},
		"+     b\n      (no newline at the end)": {Action: diff.Changed, Old: "a\nb\n", New: "a\nb"},
		"      a\n      b\n+     c\n":            {Action: diff.Changed, Old: "a\nb", New: "a\nb\nc"},
		"aY" + long[:60] + `" (440 equal`:        {Action: diff.Changed, Old: long + "X" + long, New: long + "Y" + long},
		"+     big: 12345678901234567890123\n": {
			Action: diff.Added,
			New:    map[string]any{"big": json.Number("12345678901234567890123"), "pad": long},
		},
	} {
		wantIn(t, Style{}.Diff(oneField(field)), want)
	}
}

func TestAnImageBumpAcrossAppsIsOneChange(t *testing.T) {
	got := Style{}.Diff(everyLeaf(func(app string, _ int) diff.Object {
		return diff.Object{ID: manifest.ID{Kind: "Deployment", Name: app}, Action: diff.Changed,
			Fields: []diff.Field{{Path: at("image"), Action: diff.Changed, Old: app + ":1", New: app + ":2"}}}
	}))
	want := `Against out/: 1,500 leaves changed (of 1,500); 1,500 objects changed

Changes
~ Deployment/{app} changed in all 1,500 leaves
    image: "{app}:1" → "{app}:2"
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestATableIsBoundedAndCountsTheRest(t *testing.T) {
	got := Style{}.Diff(everyLeaf(func(app string, serial int) diff.Object {
		return diff.Object{ID: manifest.ID{Kind: "Deployment", Name: app}, Action: diff.Changed,
			Fields: []diff.Field{{Path: at("n"), Action: diff.Changed, Old: true, New: json.Number(fmt.Sprint(serial / 10))}}}
	}))
	wantIn(t, got, "true → 0  in app00/env0/* (10 clusters)", "142 more changes in 1,420 leaves; select fewer leaves")
	if lines := strings.Count(got, "\n"); lines > 24 {
		t.Errorf("%d lines", lines)
	}
}

func TestDangersAndDeletionsComeFirst(t *testing.T) {
	c := oneField(diff.Field{Action: diff.Added, New: true})
	c.Result.Owners, c.RemovedOwners = []string{"a/b/c", "z/b/c"}, []string{"z/b/c"}
	c.Objects = append(
		c.Objects,
		diff.Object{
			Owner:  "z/b/c",
			ID:     manifest.ID{Group: "argoproj.io", Kind: "Application", Name: "z"},
			Action: diff.Removed,
			Note:   "keeps its workloads",
		},
		diff.Object{
			Owner:   "z/b/c",
			ID:      manifest.ID{Kind: "Namespace", Name: "z"},
			Action:  diff.Removed,
			Dangers: []diff.Danger{{Message: "deletes all in it"}},
		},
	)
	want := `Against out/: 1 leaf changed, 1 removed (of 2); 1 object changed, 2 removed; 1 DANGEROUS
  Removed: z/b/c: keeps its workloads

DANGERS
- Namespace/z removed in z/b/c
!   DANGER: deletes all in it

DELETIONS
- Application/z removed in z/b/c
    note: keeps its workloads

Changes
~ Map/m changed in a/b/c
    x: (absent) → true
`
	if got := (Style{}).Diff(c); got != want {
		t.Errorf("got:\n%s", got)
	}
	wantIn(t, Style{Color: true}.Diff(c), "\x1b[1;31m!   DANGER")
}

func TestJSONTellsNullFromAbsent(t *testing.T) {
	c := oneField(diff.Field{Action: diff.Added})
	c.Objects[0].Fields = append(
		c.Objects[0].Fields,
		diff.Field{Path: at("y"), Action: diff.Changed, Old: "p", New: "q", Masked: true},
	)
	data, err := DiffJSON(c)
	if err != nil {
		t.Fatal(err)
	}
	want := `{"version":1,"against":"out/","summary":{"compared":1,"leaves":{"changed":1,"added":0,"removed":0},` +
		`"objects":{"changed":1,"added":0,"removed":0},"dangerous":0,"reformatted":0},"notes":[],` +
		`"addedLeaves":[],"removedLeaves":[],` +
		`"objects":[{"leaf":"a/b/c","file":"a/b/c/m.yaml","group":"","kind":"Map","namespace":"","name":"m",` +
		`"action":"changed","dangers":[],"note":"",` +
		`"fields":[{"path":"x","action":"added","new":null,"masked":false,"dangers":[],"note":""},` +
		`{"path":"y","action":"changed","masked":true,"dangers":[],"note":""}],"masked":false}],"fates":[],"reformatted":[]}`
	if got := strings.Join(strings.Fields(string(data)), ""); got != want {
		t.Errorf("got %s", got)
	}
}

func TestNoFormatShowsASecret(t *testing.T) {
	secret := func(name, value string) []byte {
		return fmt.Appendf(
			nil,
			"apiVersion: v1\nkind: Secret\nmetadata: {name: %s}\nstringData: {password: %s}\n",
			name,
			value,
		)
	}
	result, err := diff.Compare([]diff.File{
		{Owner: "a/b/c", Path: "1.yaml", New: secret("new", "hunter1")},
		{Owner: "a/b/c", Path: "2.yaml", Old: secret("gone", "hunter2")},
		{Owner: "a/b/c", Path: "3.yaml", Old: secret("kept", "hunter3"), New: secret("kept", "hunter4")},
	})
	if err != nil {
		t.Fatal(err)
	}
	c := Comparison{Result: result, Against: "out/"}
	data, err := DiffJSON(c)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{Style{}.Diff(c), DiffMarkdown(c), string(data)} {
		wantIn(t, text, "new", "gone", "kept", ".password")
		if strings.Contains(text, "hunter") {
			t.Errorf("a secret shows in:\n%s", text)
		}
	}
}
