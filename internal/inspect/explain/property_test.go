package explain_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"fleetgen/evaluator"
	"fleetgen/internal/base/files"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/objectref"
	"fleetgen/internal/inspect/explain"
	"fleetgen/internal/inspect/explain/origin"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/testenv"
	"fleetgen/templates"
)

func TestMain(m *testing.M) {
	evaluator.ServeIfWorker()
	os.Exit(m.Run())
}

// A tree has many independent fields, since each tree costs two starts of Pkl.
const trees, fieldsPerTree = 5, 24

// write is a line that the generator used to set a field.
type write struct {
	file  string
	line  int
	value string
}

type layeredTree struct {
	files  map[string][]string
	writes map[string][]write // by field path
}

// way is one way to define a field in the root, and to change it below. # is the field's number and @ the value.
type way struct{ path, variable, define, change string }

func ways() []way {
	return []way{
		{"spec.f#", "", `f# = "@"`, `resources { ["x"] { spec { f# = "@" } } }`},
		{"spec.f#.deep", "", `f# { ["deep"] = "@" }`, `resources { ["x"] { spec { f# { ["deep"] = "@" } } } }`},
		{"spec.f#[1]", "", `f# { "first"; "@" }`, `resources { ["x"] { spec { f# { [1] = "@" } } } }`},
		{
			"spec.f#[name=b].v",
			"",
			`f# { new { name = "a" }; new { name = "b"; v = "@" } }`,
			`resources { ["x"] { spec { f# { [[name == "b"]] { v = "@" } } } } }`,
		},
		{"spec.f#", `hidden v#: String = "@"`, `f# = "\(module.v#)"`, `v# = "@"`},
		{"spec.f#.k", `hidden v#: Mapping = new { ["k"] = "@" }`, `f# { ...module.v# }`, `v# { ["k"] = "@" }`},
	}
}

func drawTree(t *rapid.T) layeredTree {
	const root = "fleet.pkl"
	drawn := layeredTree{files: map[string][]string{}, writes: map[string][]write{}}
	var layers []string
	for _, layer := range []string{"a/fleet.pkl", "a/e/fleet.pkl", "a/e/c/fleet.pkl"} {
		if layer == "a/e/c/fleet.pkl" || rapid.IntRange(0, 3).Draw(t, "has layer") != 3 {
			layers, drawn.files[layer] = append(layers, layer), []string{`amends "..."`}
		}
	}
	drawn.files[root] = []string{"open module fleet", `extends "../templates/AppEnvCluster.pkl"`,
		`resources { ["x"] { apiVersion = "v1"; kind = "Thing"; spec {`}
	blocks, variables := map[string][]string{}, map[string][]string{}
	type pending struct {
		path, file, value string
		inBlock           bool
		index             int
	}
	var all []pending
	for field := range fieldsPerTree {
		how := rapid.SampledFrom(ways()).Draw(t, "way")
		spell := func(text, value string) string {
			return strings.NewReplacer("#", fmt.Sprint(field), "@", value).Replace(text)
		}
		for _, file := range append([]string{root}, layers...) {
			if file != root && !rapid.Bool().Draw(t, "sets it") {
				continue
			}
			value := rapid.SampledFrom([]string{"p", "q", "r"}).Draw(t, "value") // few, so that some repeat
			text := how.change
			if file == root {
				blocks[root], text = append(blocks[root], spell(how.define, value)), how.variable
			} else if inner, nested := strings.CutPrefix(text, `resources { ["x"] { spec { `); nested {
				blocks[file], text = append(blocks[file], spell(strings.TrimSuffix(inner, " } } }"), value)), ""
			}
			if text != "" {
				variables[file] = append(variables[file], spell(text, value))
			}
			if file == root || text == "" {
				all = append(all, pending{spell(how.path, ""), file, value, true, len(blocks[file])})
			} else {
				all = append(all, pending{spell(how.path, ""), file, value, false, len(variables[file])})
			}
		}
	}
	for _, layer := range layers {
		drawn.files[layer] = append(drawn.files[layer], `resources { ["x"] { spec {`)
	}
	for _, p := range all {
		line := len(drawn.files[p.file]) + p.index
		if !p.inBlock {
			line += len(blocks[p.file]) + 1
		}
		drawn.writes[p.path] = append(drawn.writes[p.path], write{p.file, line, p.value})
	}
	for file, head := range drawn.files {
		drawn.files[file] = slices.Concat(head, blocks[file], []string{"} } }"}, variables[file])
	}
	return drawn
}

func TestHistoryIsWhatTheGeneratorWrote(t *testing.T) {
	pkl := testenv.Program(t, "pkl")
	dir := files.RealPath(t.TempDir())
	must(t, os.CopyFS(filepath.Join(dir, "templates"), templates.FS()))
	fleetDir := filepath.Join(dir, "fleet")
	for seed := range trees {
		drawn := rapid.Custom(drawTree).Example(seed)
		must(t, os.RemoveAll(fleetDir))
		for name, lines := range drawn.files {
			must(t, os.MkdirAll(filepath.Dir(filepath.Join(fleetDir, name)), 0o755))
			must(t, os.WriteFile(filepath.Join(fleetDir, name), []byte(strings.Join(lines, "\n")), 0o644))
		}
		f, err := fleet.Open(fleet.In(fleetDir), fleet.Settings{
			Evaluator: evaluator.Options{Root: dir, Pkl: pkl},
			NoCache:   true,
		})
		must(t, err)
		question := explain.Question{Leaf: f.Tree.Leaves[0].String(), Object: objectref.Ref{Kind: "Thing", Name: "x"}}
		explanation, err := explain.Run(t.Context(), f, question)
		must(t, err)

		for path, want := range drawn.writes {
			index := slices.IndexFunc(explanation.Fields, func(field origin.Field) bool { return field.Path == path })
			if index < 0 {
				t.Fatalf("seed %d: %s is not explained", seed, path)
			}
			field := explanation.Fields[index]
			var got []write
			for _, step := range field.Steps {
				got = append(got, write{strings.TrimPrefix(step.File, fleetDir+"/"), step.Line, fmt.Sprint(step.Value)})
			}
			if !slices.Equal(got, want) || !manifest.Equal(field.Value, want[len(want)-1].value) {
				t.Errorf("seed %d: %s is rendered as %v\ngot  %v\nwant %v", seed, path, field.Value, got, want)
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
