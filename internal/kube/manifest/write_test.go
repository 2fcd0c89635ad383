package manifest

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"fleetgen/internal/testenv"
	"fleetgen/internal/testenv/property"
)

func readsBack(t rapid.TB, value Value) {
	written := AppendYAML(nil, value)
	documents, err := ReadDocuments(written)
	if err != nil || len(documents) != 1 || !Equal(documents[0].Value, value) {
		t.Fatalf("%#v was written as\n%s\nand read as %#v, %v", value, written, documents, err)
	}
}

func survivesEverywhere(t rapid.TB, text string) {
	value := map[string]Value{text: []Value{text, map[string]Value{text: text}, []Value{text}}, "z" + text: text}
	readsBack(t, value)
	got, err := yaml.YAMLToJSONStrict(AppendYAML(nil, value))
	if want, _ := json.Marshal(value); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("Kubernetes reads %s, %v; want %s", got, err, want)
	}
}

func TestAppendYAML(t *testing.T) {
	const want = `a:
- b: https://x.example.com:6443
  c: |
    one

    two
- - 1.5
  - "no"
d:
  e: {}
  f: []
  g: null
  h: true
`
	documents, err := ReadDocuments([]byte(want))
	if err != nil {
		t.Fatal(err)
	}
	if got := string(AppendYAML(nil, documents[0].Value)); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAwkwardStringsSurvive(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "awkward-strings.json"))
	var texts []string
	if err != nil || json.Unmarshal(data, &texts) != nil || len(texts) == 0 {
		t.Fatalf("no strings: %v", err)
	}
	for _, text := range texts {
		survivesEverywhere(t, text)
	}
}

func TestRandomStringsSurvive(t *testing.T) {
	piece := rapid.OneOf(rapid.StringN(0, 2, -1), rapid.SampledFrom([]string{
		"a", "no", "1", " ", "\n", "\t", ":", "#", "-", "---", "<<", "&", "*", "@", "=", ".", strings.Repeat("k", 600),
	}))
	property.Check(t, func(t *rapid.T) {
		survivesEverywhere(t, strings.Join(rapid.SliceOfN(piece, 0, 6).Draw(t, "pieces"), ""))
	})
}

func FuzzAppendYAML(f *testing.F) {
	for _, seed := range []string{"a: b", "a\n b\n", "http://x y", "<<", strings.Repeat("k", 1100)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) {
			survivesEverywhere(t, text)
		}
	})
}
