package templates_test

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	yamlv3 "gopkg.in/yaml.v3"
	"pgregory.net/rapid"
	k8syaml "sigs.k8s.io/yaml"

	"fleetgen/internal/testenv"
)

// Each text stands in every position that YAML treats differently, the end of a file included.
const textLeaf = `import "pkl:json"
resources {
  for (i, text in new json.Parser {}.parse(read("texts.json").text) as Listing<String>) {
    ["t\(i)"] {
      apiVersion = "v1"
      kind = "T"
      keyed = new Mapping { [text] = text }
      nested = List(List(text))
      rows = List(Map(text, List(text)))
      last = text
    }
  }
}`

type textObject struct {
	Keyed  map[string]any   `json:"keyed"`
	Nested [][]any          `json:"nested"`
	Rows   []map[string]any `json:"rows"`
	Last   any              `json:"last"`
}

func TestAwkwardTextReadsBack(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "awkward-strings.json"))
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	if err := json.Unmarshal(data, &texts); err != nil {
		t.Fatal(err)
	}
	checkTextReadsBack(t, texts)
}

func TestRandomTextReadsBack(t *testing.T) {
	joined := func(pieces ...string) *rapid.Generator[string] {
		return rapid.Map(
			rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6),
			func(s []string) string { return strings.Join(s, "") },
		)
	}
	text := rapid.OneOf(
		rapid.String(),
		rapid.StringMatching(`[ -~]{1,4}`),
		rapid.StringMatching(`\d{4}-\d\d?-\d\d?([Tt ]\d\d?:\d\d:\d\d([.,]\d)?(Z|[-+]\d\d:\d\d)?)?`),
		joined(strings.Split("0 1 9 _ . - + e E x X o O b B F : inf nan", " ")...),
		joined(
			"a",
			"\n",
			" ",
			"\t",
			"\r",
			"#",
			":",
			"-",
			"---",
			"...",
			"'",
			`"`,
			`\`,
			"<<",
			"?",
			"|",
			"\x00",
			"\x7f",
			"\u0085",
			"\u00a0",
			"\u2028",
			"\ufeff",
			"\uffff",
			"🚀",
		),
		joined("a", "\n", " ", "# ", "- "),
	)
	// YAML limits a key on one line to 1,024 characters.
	texts := []string{strings.Repeat("a", 1100), strings.Repeat("1", 1100), strings.Repeat("\x7f", 200)}
	for seed := range 1500 {
		texts = append(texts, text.Example(seed))
	}
	checkTextReadsBack(t, texts)
}

func checkTextReadsBack(t *testing.T, texts []string) {
	t.Helper()
	input, err := json.Marshal(texts)
	if err != nil {
		t.Fatal(err)
	}
	files := newProject(t, map[string]string{
		"fleet/fleet.pkl":                 amendsTemplate,
		leafModule:                        amendsParent + textLeaf,
		"fleet/" + leafDir + "texts.json": string(input),
	}).render(leafModule)
	readers := map[string]func([]byte, any) error{
		"yaml.v3":    yamlv3.Unmarshal,
		"Kubernetes": func(data []byte, into any) error { return k8syaml.Unmarshal(data, into) },
	}
	for i, text := range texts {
		file := files[fmt.Sprintf("%st%d-T.yaml", leafDir, i)]
		want := textObject{map[string]any{text: text}, [][]any{{text}}, []map[string]any{{text: []any{text}}}, text}
		for name, read := range readers {
			var got textObject
			if err := read([]byte(file), &got); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s reads %q as %#v (%v) from:\n%s", name, text, got, err, file)
			}
		}
	}
}
