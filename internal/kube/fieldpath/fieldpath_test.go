package fieldpath

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv/property"
)

func TestPathsRoundTrip(t *testing.T) {
	word := rapid.OneOf(rapid.String(), rapid.StringMatching(`[a0*.,="'\[\] \\]{0,3}`), rapid.Just("\xff"))
	condition := rapid.Custom(func(t *rapid.T) Condition { return Condition{word.Draw(t, "key"), word.Draw(t, "value")} })
	step := rapid.Custom(func(t *rapid.T) Step {
		return rapid.SampledFrom([]Step{
			{Key: word.Draw(t, "key")},
			{Kind: Index, Index: rapid.IntMin(0).Draw(t, "index")},
			{Kind: Match, Match: rapid.SliceOfN(condition, 1, 3).Draw(t, "match")},
			{Kind: Every},
		}).Draw(t, "step")
	})
	property.Check(t, func(t *rapid.T) {
		path := Path(rapid.SliceOfN(step, 1, 5).Draw(t, "path"))
		if parsed, err := Parse(path.String()); err != nil || !reflect.DeepEqual(parsed, path) {
			t.Fatalf("%s came back as %s, %v", path, parsed, err)
		}
	})
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"spec..a":       "column 6: expected a field name",
		"spec.":         "expected a field name",
		"labels[a.b/c]": "single quotes",
		"a[-1]":         "expected [0]",
		"a[0":           `expected "]"`,
		`a["b]`:         "a closed string",
		"a[name=]":      "expected a value",
		"a[name=b,]":    "expected a condition",
		"a[0]b":         `expected "." or "["`,
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestLookup(t *testing.T) {
	contents, err := manifest.ParseAll(
		[]byte(`{a.b: 1, none: null, l: [{name: p, v: 1, h: {r: web}}, {name: q, v: 1, w: 2}]}`),
	)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		`["a.b"]`:       `["a.b"]=1`,
		"none":          "none=<nil>",
		"gone":          "no gone in ",
		"none.x":        "no x in none",
		"l[1].name":     "l[1].name=q",
		"l[2]":          "no [2] in l",
		"l[name=q].w":   "l[name=q].w=2",
		"l[h.r=web].v":  "l[h.r=web].v=1",
		"l[v=1].name":   "l[0].name=p; l[1].name=q",
		"l[v=1,w=2].w":  "l[v=1,w=2].w=2",
		"l[*].w":        "l[1].w=2; no w in l[0]",
		"l[0].h[*]":     "l[0].h.r=web",
		"l[name=z].w.x": "no [name=z] in l",
	} {
		path, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		found, missed := path.Lookup(contents.Others[0])
		for _, at := range found {
			got = append(got, fmt.Sprintf("%s=%v", at.Path, at.Value))
		}
		for _, miss := range missed {
			got = append(got, fmt.Sprintf("no %s in %s", Path{miss.Step}, miss.Path))
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
