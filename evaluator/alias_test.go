package evaluator_test

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"fleetgen/evaluator"
)

const aliasedModule = "in/fleet/m.pkl"

// renderInTurn has one worker render an expression in a root for each variant of the files. Each result must be
// that of a Pkl of its own, and OnInput must miss nothing that it hears of there.
func renderInTurn(
	t *testing.T, cached bool, expression string, common map[string]string, variants ...map[string]string,
) {
	t.Helper()
	newProject, starts := sharing(t)
	for i, variant := range variants {
		files := map[string]string{aliasedModule: rendering(expression)}
		maps.Copy(files, common)
		maps.Copy(files, variant)
		shared := newProject(files)
		shared.Workers.Varying = "in/fleet"
		alone := project(t, nil)
		alone.Root = shared.Root
		if cached {
			shared.CacheDir = t.TempDir()
		}
		got, gotInputs := resultAndInputs(t, shared)
		want, wantInputs := resultAndInputs(t, alone)
		if want.Err != nil {
			t.Fatalf("root %d: %v", i, want.Err)
		}
		wantText(t, got, string(want.Files["f"]))
		if !slices.Equal(got.Messages, want.Messages) {
			t.Errorf("root %d: the messages are %v, want %v", i, got.Messages, want.Messages)
		}
		for path := range wantInputs.Range {
			if _, told := gotInputs.Load(path); !told && strings.HasPrefix(path.(string), shared.Root) {
				t.Errorf("root %d: OnInput missed %s", i, path)
			}
		}
	}
	if starts() != 1 {
		t.Errorf("%d servers were started", starts())
	}
}

func resultAndInputs(t *testing.T, options evaluator.Options) (evaluator.Result, *sync.Map) {
	t.Helper()
	inputs := &sync.Map{}
	options.OnInput = func(path string) { inputs.Store(path, true) }
	results, err := evaluate(t.Context(), t, options, aliasedModule)
	if err != nil {
		t.Fatal(err)
	}
	return results[aliasedModule], inputs
}

func TestASharedModuleFollowsItsRoot(t *testing.T) {
	one, two := `value = "one"`, `value = "two"`
	renderInTurn(t, false, `import("../lib.pkl").value`,
		map[string]string{"in/lib.pkl": `value = import(".../deep.pkl").value`},
		map[string]string{"deep.pkl": one},
		map[string]string{"deep.pkl": one},
		map[string]string{"deep.pkl": two},
		map[string]string{"deep.pkl": one, "in/deep.pkl": `value = "nearer"`},
		map[string]string{"deep.pkl": one},
	)
}

func TestNoAliasShowsInAResult(t *testing.T) {
	const lib, name = `import("../lib.pkl").value`, `read("data").uri.split("/").dropLast(1).last`
	for title, c := range map[string]struct{ expression, lib string }{
		"own data":            {`read("da" + "ta").text + (read?("none")?.text ?? "") + read*("d*").keys.first`, ""},
		"shared data":         {`read("../da" + "ta").text`, ""},
		"optional data":       {`read?("../first")?.text ?? "absent"`, ""},
		"a listing":           {`read*("../*/data").keys.join(",")`, ""},
		"out and back in":     {`import("../fleet/own.pkl").value`, ""},
		"an import from lib":  {lib, `import("fleet/own.pkl").value`},
		"a trace in lib":      {lib, `trace("text")`},
		"a name":              {name + ".length.toString()", ""},
		"a portable name":     {name + ".length.toString() /* fleetgen:portable */", ""},
		"a relative path":     {`import("../lib.pkl").relativePathTo(module).first.length.toString()`, ""},
		"a resource, written": {`read("data").toString()`, ""},
	} {
		t.Run(title, func(t *testing.T) {
			variant := func(text string) map[string]string {
				own := `value = "` + text + `"`
				return map[string]string{"in/fleet/data": text, "in/data": text, "in/fleet/own.pkl": own, "in/" + text: text}
			}
			common := map[string]string{"in/lib.pkl": "value = " + cmp.Or(c.lib, "null")}
			renderInTurn(t, true, c.expression, common, variant("first"), variant("second"))
		})
	}
}

// A hash of a module's own location is the one sign of sharing that gets through.
func TestASharedModuleIsLoadedOnce(t *testing.T) {
	newProject, _ := sharing(t)
	places := map[string]bool{}
	for _, comment := range []string{"one", "one", "two", "one"} {
		options := newProject(map[string]string{
			"fleet/data": "",
			"fleet/m.pkl": rendering(`read("data").text + (read?("none")?.text ?? "") + read*("d*").keys.first` +
				` + import(".../lib.pkl").place`),
			"lib.pkl": `place = import("pkl:reflect").Module(module).getProperty("u" + "ri").sha1 // ` + comment,
		})
		options.Workers.Varying = "fleet"
		results, err := evaluate(t.Context(), t, options, "fleet/m.pkl")
		if err != nil || results["fleet/m.pkl"].Err != nil {
			t.Fatal(err, results)
		}
		places[string(results["fleet/m.pkl"].Files["f"])] = true
	}
	if len(places) != 2 {
		t.Errorf("two versions were loaded from %d places", len(places))
	}
}

func TestAnErrorNamesTheRealFile(t *testing.T) {
	newProject, _ := sharing(t)
	options := newProject(map[string]string{
		aliasedModule: rendering(`import("../lib.pkl").value`),
		"in/lib.pkl":  `value = throw("no")`,
	})
	options.Workers.Varying = "in/fleet"
	result, _ := resultAndInputs(t, options)
	if result.Err == nil || result.Err.Error() != filepath.Join(options.Root, "in/lib.pkl")+":1: no" {
		t.Errorf("the error is %v", result.Err)
	}
}

func TestOneWorkerFollowsTheEditsOfOneRoot(t *testing.T) {
	newProject, starts := sharing(t)
	options := newProject(map[string]string{
		aliasedModule:   rendering(`read("data").text + import("../lib.pkl").value`),
		"in/fleet/data": "a",
		"in/lib.pkl":    `value = "1"`,
		"in/outside":    "x",
	})
	options.Workers.Varying, options.CacheDir = "in/fleet", t.TempDir()
	for _, step := range []struct {
		file, text, want string
		starts           int
	}{
		{"in/fleet/data", "a", "a1", 1},
		{"in/fleet/data", "b", "b1", 1},
		{"in/lib.pkl", `value = "2"`, "b2", 1},
		{"in/lib.pkl", `value = read("outside").text`, "bx", 1}, // by real paths, which Pkl then remembers
		{"in/outside", "y", "by", 2},
		{"in/lib.pkl", `value = "3"`, "b3", 3},
		{"in/fleet/data", "c", "c3", 3},
	} {
		if err := os.WriteFile(filepath.Join(options.Root, step.file), []byte(step.text), 0o600); err != nil {
			t.Fatal(err)
		}
		result, _ := resultAndInputs(t, options)
		wantText(t, result, step.want)
		if starts() != step.starts {
			t.Errorf("%s: %d servers were started, want %d", step.want, starts(), step.starts)
		}
	}
}

// As when one switches branches and back during a render. Pkl has the first version still, and reads nothing.
func TestASharedModuleThatChangesBackSpoilsNoCache(t *testing.T) {
	newProject, _ := sharing(t)
	library := func(value string) string { return `import "later.pkl"` + "\nvalue = \"" + value + `"` }
	options := newProject(map[string]string{
		aliasedModule:  rendering(`import("../lib.pkl").value`),
		"in/lib.pkl":   library("one"),
		"in/later.pkl": "",
	})
	options.Workers.Varying, options.CacheDir = "in/fleet", t.TempDir()
	save := func(value string) {
		if err := os.WriteFile(filepath.Join(options.Root, "in/lib.pkl"), []byte(library(value)), 0o600); err != nil {
			t.Error(err)
		}
	}
	resultAndInputs(t, options)

	save("two")
	racing := options
	racing.OnInput = func(path string) {
		if filepath.Base(path) == "later.pkl" { // the key has the library's text by now
			save("one")
		}
	}
	if _, err := evaluate(t.Context(), t, racing, aliasedModule); err != nil {
		t.Fatal(err)
	}

	save("two")
	result, _ := resultAndInputs(t, options)
	wantText(t, result, "two")
}
