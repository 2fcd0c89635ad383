package fix

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"fleetgen/evaluator"
	"fleetgen/internal/base/files"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/inspect/lint/sourcerules"
	"fleetgen/internal/testenv"
	"fleetgen/templates"
)

func TestMain(m *testing.M) {
	evaluator.ServeIfWorker()
	os.Exit(m.Run())
}

const root = `open module fleet
extends "../templates/AppEnvCluster.pkl"
hidden size: Int = 1
configMaps { ["settings"] { data { ["a"] = "1"; ["b"] = "\(module.size)" } } }
`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newFleet writes a fleet with the given layers' bodies, by directory, and returns its directory.
func newFleet(t *testing.T, layers map[string]string) string {
	t.Helper()
	project := files.RealPath(t.TempDir())
	must(t, os.CopyFS(filepath.Join(project, "templates"), templates.FS()))
	dir := filepath.Join(project, "fleet")
	for layer, body := range layers {
		must(t, os.MkdirAll(filepath.Join(dir, layer), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, layer, "fleet.pkl"), []byte(sourcerules.NewLayer+body), 0o644))
	}
	must(t, os.WriteFile(filepath.Join(dir, "fleet.pkl"), []byte(root), 0o644))
	return dir
}

func open(t *testing.T, dir string) (*fleet.Fleet, fleet.Baseline) {
	t.Helper()
	options := evaluator.Options{Root: filepath.Dir(dir), Pkl: testenv.Program(t, "pkl")}
	f, err := fleet.Open(fleet.In(dir), fleet.Settings{Evaluator: options, NoCache: true})
	must(t, err)
	rendered, err := f.Render(t.Context())
	must(t, err)
	return f, fleet.NewBaseline(rendered.Leaves)
}

// randomBody sets few keys to few values, so that layers repeat each other.
func randomBody(random *rand.Rand) (body string) {
	if random.IntN(3) == 0 {
		body += fmt.Sprintf("size = %d\n", 1+random.IntN(2))
	}
	var entries string
	for _, key := range random.Perm(3)[:random.IntN(4)] {
		value := []string{"1", "1", "1", "2", `\(module.size)`}[random.IntN(5)]
		entries += fmt.Sprintf("      [\"%c\"] = \"%s\"\n", 'a'+key, value)
	}
	if entries != "" {
		body += "configMaps {\n  [\"settings\"] {\n    data {\n" + entries + "    }\n  }\n}\n"
	}
	return body
}

func TestRandomFleetsKeepTheirRenderAndComments(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	layers, comments := map[string]string{}, map[string]string{}
	var body string
	for app := range 5 {
		for _, below := range []string{"", "/e", "/e/a", "/e/b", "/f", "/f/a", "/f/b"} {
			layer := fmt.Sprint("app", app, below)
			if strings.Count(below, "/") < 2 && random.IntN(2) == 0 {
				continue
			}
			if random.IntN(3) == 0 {
				comments[layer] = "// about " + layer + "\n"
			}
			if !strings.HasSuffix(layer, "/b") || random.IntN(3) == 0 { // siblings are mostly alike
				body = randomBody(random)
			}
			layers[layer] = comments[layer] + body
		}
	}
	dir := newFleet(t, layers)
	f, before := open(t, dir)
	result, err := Run(t.Context(), f, false)
	must(t, err)
	if result.Removed < 10 || result.Moved < 2 {
		t.Fatalf("too few fixes to prove anything: %d removed, %d moved", result.Removed, result.Moved)
	}

	f, after := open(t, dir)
	if !reflect.DeepEqual(before, after) {
		t.Error("the render has changed")
	}
	index := sources.New(f.Tree)
	for layer, comment := range comments {
		if !strings.Contains(index.Module(filepath.Join(dir, layer, "fleet.pkl")).Text, comment) {
			t.Errorf("%s has lost its comment", layer)
		}
	}
	for _, edited := range result.Edits {
		if text := index.Module(edited.Path).Text; text != edited.New || strings.Contains(text, "{}") {
			t.Errorf("%s is\n%s\nand was reported as\n%s", edited.Path, text, edited.New)
		}
	}
	again, err := Run(t.Context(), f, true)
	must(t, err)
	if len(again.Edits) > 0 {
		t.Errorf("more is left to fix: %+v", again.Edits)
	}
}

func TestOfTwoRemovalsThatStandInForEachOtherOneIsTaken(t *testing.T) {
	f, baseline := open(t, newFleet(t, map[string]string{"app/e": "size = 2\n", "app/e/a": "size = 2\n"}))
	d := newDrafts(f, baseline)
	leaf := f.Tree.Leaves[0].Modules[0]
	var steps []step
	for _, path := range []string{leaf, filepath.Join(f.Tree.Dir, "app/e/fleet.pkl")} {
		members, err := d.disk.Module(path).Members()
		must(t, err)
		place := sourcerules.Place{File: path, Member: members[len(members)-1]}
		steps = append(steps, step{removals: []sourcerules.Place{place}, users: []string{leaf}})
	}
	taken, err := d.take(t.Context(), steps)
	must(t, err)
	if want := map[string]string{leaf: sourcerules.NewLayer}; len(taken) != 1 || !reflect.DeepEqual(d.texts, want) {
		t.Errorf("took %d steps, which give %q", len(taken), d.texts)
	}
}
