package templates_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"fleetgen/internal/kube/manifest"
)

// outcome is a leaf's text, or why it has none.
type outcome struct{ Text, Failure string }

// outcomes renders many leaves in one run of Pkl. Each is a series of bodies that amend an empty leaf.
func outcomes(t *testing.T, leaves [][]string) []outcome {
	t.Helper()
	var module strings.Builder
	module.WriteString(`import "pkl:test"
import "pkl:yaml"
import "templates/AppEnvCluster.pkl"
local empty = (AppEnvCluster) { path = List("a", "b", "c") }
local function outcome(leaf: AppEnvCluster): Map =
  let (failure = test.catchOrNull(() -> leaf.output.text))
    if (failure == null) Map("Text", leaf.output.text) else Map("Failure", failure)
output { renderer = new JsonRenderer {}; value = new Listing {
`)
	for _, layers := range leaves {
		fmt.Fprintf(&module, "outcome((empty) { %s })\n", strings.Join(layers, " } { "))
	}
	printed := newProject(t, map[string]string{"all.pkl": module.String() + "} }\n"}).pkl("eval", "all.pkl")
	var found []outcome
	if err := json.Unmarshal([]byte(printed), &found); err != nil || len(found) != len(leaves) {
		t.Fatalf("%v in:\n%s", err, printed)
	}
	return found
}

func inResource(members string) string {
	return `resources { ["w"] { apiVersion = "a.io/v1"; kind = "W"; ` + members + ` } }`
}

func inValues(members string) string {
	return `helm { namespace = "n"; charts { ["w"] { repoURL = "r"; path = "p"; values { ` + members + ` } } } }`
}

func TestLosses(t *testing.T) {
	const merging = `.parse("a: &a {b: 1}\nc: {<<: *a}")`
	cases := []struct{ body, failure, text string }{
		{body: inResource(`spec { l { new { a = 1; ["a"] = 2 } } }`), failure: "W/w: spec.l[0] has both `a` and"},
		{body: inResource(`["kind"] = "V"`), failure: "the object has both `kind` and"},
		{body: inResource(`metadata { namespace = "a"; ["namespace"] = "b" }`), failure: "metadata has both"},
		{body: inResource(`metadata { namespace = "a" }; ["metadata"] { labels {} }`), failure: "both `metadata`"},
		{body: inResource(`default = 1`), failure: "W/w: the object has a bare `default`"},
		{body: inResource(`spec { default = null }`), failure: "W/w: spec has a bare `default`"},
		{body: inResource(`spec { default { a = 1 }; b {}; ["c"] = 1 }`), failure: "spec has a bare `default`"},
		{body: inResource(`spec { default { a = 1 }; ["b"] = new Dynamic {} }`), failure: "spec has a bare `default`"},
		{body: inResource(`spec { default = new Listing { 1 } }`), failure: "spec has a bare `default`"},
		{body: inResource(`spec { default = 1; "a" }`), failure: "spec has a bare `default`"},
		{body: inResource(`spec = new yaml.Parser {}.parse("default: {a: 1}")`), failure: "bare `default`"},
		{body: inResource(`spec { [1] = 1; ["1"] = 2 }`), failure: "spec has two keys that both read as `1`"},
		{body: inResource(`spec = Map(true, 1, "true", 2)`), failure: "both read as `true`"},
		{body: inResource(`spec = new Mapping { [1.0] = 1; [1] = 2 }`), failure: "both read as `1`"},
		{body: inResource(`spec = new yaml.Parser {}` + merging), failure: "spec.c has the YAML merge key"},
		{body: inResource(`spec = new yaml.Parser { useMapping = true }` + merging), failure: "spec.c has the YAML merge"},
		{body: inValues(`new yaml.Parser {}` + merging), failure: "values.c has the YAML merge key"},
		{body: inValues(`new Mapping { default = 1 }`), failure: "values has a bare `default`"},
		{body: `configMaps { ["a"] { data { default = "x" } } }`, failure: "ConfigMap/a: data has a bare `default`"},
		{
			body: `customResourceDefinitions { ["a"] { spec { group = "g"; scope = "Cluster"; names { kind = "K"; plural = "ks" }
				versions { new { name = "v1"; served = true; storage = true; schema { openAPIV3Schema {} }
				subresources { status { b = 1; ["b"] = 2 } } } } } } }`,
			failure: "spec.versions[0].subresources.status has both `b` and",
		},
		{
			body:    `configMaps { ["a"] { data { ["f"] = empty.toYamlString(Map("a", new Dynamic { default = 1 })) } } }`,
			failure: "toYamlString: a has a bare `default`",
		},
		{
			body:    `configMaps { ["a"] {} }; argocd { repoURL = "r"; labels { default = "x" } }`,
			failure: "argocd.labels has a bare `default`",
		},

		{body: inResource(`["metadata"] { ["namespace"] = "a" }`), text: "  name: w\n  namespace: a\n"},
		{body: inResource(`metadata { ["name"] = "v" }`), text: "  name: v\n"},
		{body: inResource(`spec { a = 1; ["a"] = 1; [2] = 3 }`), text: "spec:\n  a: 1\n  2: 3\n"},
		{body: inResource(`spec { default { a = 1 }; ["k"] { b = 2 } }`), text: "  k:\n    a: 1\n    b: 2\n"},
		{body: inResource(`spec { default { a = 1 }; new { b = 2 } }`), text: "- a: 1\n  b: 2\n"},
		{body: inResource(`spec { default { key -> a = key } }`), text: "spec: {}\n"},
		{body: inResource(`spec = Map("<<", Map("a", 1))`), text: "'<<':\n"},
	}
	var leaves [][]string
	for _, c := range cases {
		leaves = append(leaves, []string{c.body})
	}
	for i, got := range outcomes(t, leaves) {
		if c := cases[i]; !strings.Contains(got.Failure, c.failure) || !strings.Contains(got.Text, c.text) {
			t.Errorf("%s\ngave %+v", c.body, got)
		}
	}
}

// layerWriter draws the body of a layer, and applies it to what the layers so far mean.
type layerWriter struct {
	t       *rapid.T
	counter int
	// habit is the usual spelling of each key. Without slips from it, nothing is lost.
	habit   map[string]string
	slipped bool
}

func (w *layerWriter) body(meant map[string]manifest.Value, depth int) string {
	keys := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"a", "b", "c", "default"}), 1, 3, rapid.ID)
	var members []string
	for _, key := range keys.Draw(w.t, "keys") {
		spelling := w.habit[key]
		if rapid.IntRange(0, 11).Draw(w.t, "slip") == 7 {
			w.slipped = true
			spelling = map[bool]string{true: `["` + key + `"]`, false: key}[spelling == key]
		}
		inherited, isObject := meant[key].(map[string]manifest.Value)
		switch action := rapid.SampledFrom([]string{"amend", "set", "replace"}).Draw(w.t, "action"); {
		case depth == 0 || action == "set":
			w.counter++
			meant[key] = float64(w.counter)
			members = append(members, fmt.Sprintf("%s = %d", spelling, w.counter))
		// A bare `default { ... }` is Pkl's way to give defaults to entries, so it is not drawn as a field.
		case action == "amend" && isObject && spelling != "default":
			members = append(members, spelling+" { "+w.body(inherited, depth-1)+" }")
		default:
			fresh := map[string]manifest.Value{}
			opening := " = new Dynamic { "
			if meant[key] == nil && key != "default" {
				opening = " { "
			}
			meant[key] = fresh
			members = append(members, spelling+opening+w.body(fresh, depth-1)+" }")
		}
	}
	return strings.Join(members, "; ")
}

type layerStack struct {
	bodies  []string
	meant   map[string]manifest.Value
	slipped bool
}

func TestRandomLayersLoseNothing(t *testing.T) {
	stack := rapid.Custom(func(t *rapid.T) layerStack {
		w := layerWriter{t: t, habit: map[string]string{"default": `["default"]`}}
		for _, key := range []string{"a", "b", "c"} {
			w.habit[key] = rapid.SampledFrom([]string{key, `["` + key + `"]`}).Draw(t, "habit")
		}
		drawn := layerStack{meant: map[string]manifest.Value{}}
		for range rapid.IntRange(2, 4).Draw(t, "layers") {
			drawn.bodies = append(drawn.bodies, w.body(drawn.meant, 2))
		}
		drawn.slipped = w.slipped
		return drawn
	})
	var stacks []layerStack
	var leaves [][]string
	for seed := range 400 {
		drawn := stack.Example(seed)
		var layers []string
		for i, body := range drawn.bodies {
			switch {
			case seed%2 == 0:
				layers = append(layers, inResource("spec { "+body+" }"))
			case i == 0:
				layers = append(layers, inValues("new { "+body+" }"))
			default:
				layers = append(layers, inValues("[0] { "+body+" }"))
			}
		}
		stacks = append(stacks, drawn)
		leaves = append(leaves, layers)
	}
	rendered, refused := 0, 0
	for i, got := range outcomes(t, leaves) {
		if got.Failure != "" {
			refused++
			if !stacks[i].slipped {
				t.Errorf("%q\nwas refused: %s", leaves[i], got.Failure)
			}
			continue
		}
		rendered++
		var object map[string]manifest.Value
		if err := yaml.UnmarshalStrict([]byte(got.Text), &object); err != nil {
			t.Fatal(err)
		}
		data := object["spec"]
		if sources, isApplication := manifest.At(object, "spec", "sources").([]manifest.Value); isApplication {
			data = manifest.At(sources[0], "helm", "valuesObject")
		}
		if !reflect.DeepEqual(data, stacks[i].meant) {
			t.Errorf("%q\nmeans %v, but gave:\n%s", leaves[i], stacks[i].meant, got.Text)
		}
	}
	if rendered < 100 || refused < 20 {
		t.Errorf("%d rendered and %d were refused; the test needs both", rendered, refused)
	}
}
