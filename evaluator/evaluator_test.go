package evaluator_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"fleetgen/evaluator"
	"fleetgen/internal/testenv"
)

func TestMain(m *testing.M) {
	evaluator.ServeIfWorker()
	os.Exit(m.Run())
}

// project writes the files into a new directory, and returns options for it.
func project(t *testing.T, files map[string]string) evaluator.Options {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return evaluator.Options{Root: root, Pkl: testenv.Program(t, "pkl")}
}

// rendering is a module whose one file, "f", holds the value of an expression.
func rendering(expression string) string {
	return `output { files { ["f"] { text = ` + expression + ` } } }`
}

func evaluate(
	ctx context.Context,
	t *testing.T,
	options evaluator.Options,
	names ...string,
) (map[string]evaluator.Result, error) {
	t.Helper()
	modules := make([]string, len(names))
	for i, name := range names {
		modules[i] = filepath.Join(options.Root, name)
	}
	var mutex sync.Mutex
	results := map[string]evaluator.Result{}
	err := evaluator.Evaluate(ctx, options, modules, func(result evaluator.Result) {
		mutex.Lock()
		defer mutex.Unlock()
		name := strings.TrimPrefix(result.Module, options.Root+"/")
		if _, twice := results[name]; twice {
			t.Errorf("two results for %s", name)
		}
		results[name] = result
	})
	return results, err
}

func wantText(t *testing.T, result evaluator.Result, want string) {
	t.Helper()
	if got := string(result.Files["f"]); result.Err != nil || got != want {
		t.Errorf("%s: got %q and error %v, want %q", result.Module, got, result.Err, want)
	}
}

func TestEachModuleGetsItsOwnResult(t *testing.T) {
	broken := func(i int) bool { return i%37 == 0 || i >= 100 && i < 110 }
	files := map[string]string{}
	var names []string
	for i := range 230 {
		name := fmt.Sprintf("m%03d.pkl", i)
		names = append(names, name)
		files[name] = fmt.Sprintf("number = %d\n", i) + rendering(`trace(number).toString()`)
		if broken(i) {
			files[name] = fmt.Sprintf("\n\nnumber = throw(\"broken %d\\nmore\")\n", i) + rendering("number")
		}
	}
	options := project(t, files)
	options.Jobs, options.Facts = 2, `"fact \(it.number)"`
	results, err := evaluate(t.Context(), t, options, names...)
	if err != nil || len(results) != len(names) {
		t.Fatalf("%d results, error %v", len(results), err)
	}
	for i, name := range names {
		result := results[name]
		if broken(i) {
			if e := result.Err; e == nil || e.Message != fmt.Sprint("broken ", i) || e.Detail != "more" ||
				e.Frames[0] != (evaluator.Frame{File: result.Module, Line: 3}) {
				t.Errorf("%s: got error %#v", name, e)
			}
			continue
		}
		wantText(t, result, fmt.Sprint(i))
		if result.Facts != fmt.Sprint("fact ", i) || len(result.Messages) != 1 ||
			result.Messages[0].Text != fmt.Sprint("number = ", i) {
			t.Errorf("%s: got facts %q and messages %v", name, result.Facts, result.Messages)
		}
	}
}

func TestProcessesAreReplacedOnLongRuns(t *testing.T) {
	// A trace in a shared module fires once in each process.
	files := map[string]string{"shared.pkl": `value = trace("x")`}
	var names []string
	for i := range 1600 {
		names = append(names, fmt.Sprintf("m%d.pkl", i))
		files[names[i]] = rendering(`import("shared.pkl").value`)
	}
	options := project(t, files)
	options.Jobs = 1
	results, err := evaluate(t.Context(), t, options, names...)
	processes := 0
	for result := range maps.Values(results) {
		wantText(t, result, "x")
		processes += len(result.Messages)
	}
	if err != nil || len(results) != len(names) || processes != 3 { // 750 modules each
		t.Errorf("%d results from %d processes, error %v", len(results), processes, err)
	}
}

func TestReadsBehaveAsInPlainPkl(t *testing.T) {
	cases := map[string]struct{ expression, want string }{
		"present":       {`read?("data/a b.txt").text`, "a"},
		"empty":         {`read?("data/empty.txt").text + "!"`, "!"},
		"absent":        {`read?("data/none.txt")?.text ?? "null"`, "null"},
		"after-a-name":  {`let (a = "a") new Listing { a read?("data/none.txt") }.join("-")`, "a-null"},
		"under-a-file":  {`read?("data/empty.txt/x")?.text ?? "null"`, "null"},
		"interpolated":  {`"<\(read?("none")?.text ?? "null")>"`, "<null>"},
		"only-in-text":  {`"read?(1) \\(read?(2)) " + #"\(read?(3))"# /* read?( */`, `read?(1) \(read?(2)) \(read?(3))`},
		"property":      {`read?("prop:none") ?? "null"`, "null"},
		"glob":          {`read*("data/*.txt").keys.join(",")`, "data/a b.txt,data/empty.txt"},
		"glob-nowhere":  {`read*("none/*.txt").length.toString()`, "0"},
		"import-glob":   {`import*("lib/*.pkl").keys.join(",")`, "lib/empty.pkl"},
		"empty-library": {`import("lib/empty.pkl").toMap().length.toString()`, "0"},
	}
	files := map[string]string{"data/a b.txt": "a", "data/empty.txt": "", "lib/empty.pkl": ""}
	var names []string
	for name, c := range cases {
		names = append(names, name+".pkl")
		files[name+".pkl"] = rendering(c.expression)
	}
	results, err := evaluate(t.Context(), t, project(t, files), names...)
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range cases {
		wantText(t, results[name+".pkl"], c.want)
	}
}

func TestAGlobNeverSkipsARefusedFile(t *testing.T) {
	options := project(
		t,
		map[string]string{"m.pkl": rendering(`read*("*/big.txt").length.toString()`), "a/big.txt": strings.Repeat("x", 2000)},
	)
	options.Limits.FileBytes = 1000
	results, _ := evaluate(t.Context(), t, options, "m.pkl")
	if e := results["m.pkl"].Err; e == nil || e.Guard != evaluator.GuardFileBytes {
		t.Errorf("got %#v", results["m.pkl"])
	}
}

func TestAModuleWithoutFilesIsAnError(t *testing.T) {
	results, err := evaluate(t.Context(), t, project(t, map[string]string{"m.pkl": "a = 1"}), "m.pkl")
	if e := results["m.pkl"].Err; err != nil || e == nil || !strings.Contains(e.Message, "output.files") {
		t.Errorf("got %#v, error %v", results["m.pkl"], err)
	}
}

func TestSourcesStandInAndAreNotCached(t *testing.T) {
	options := project(t, map[string]string{"a.pkl": rendering(`import("b.pkl").value`), "b.pkl": `value = "disk"`})
	options.CacheDir = t.TempDir()
	for _, want := range []string{"given", "disk", "given"} {
		options.Sources = nil
		if want == "given" {
			options.Sources = map[string]string{filepath.Join(options.Root, "b.pkl"): `value = "given"`}
		}
		results, err := evaluate(t.Context(), t, options, "a.pkl")
		if err != nil {
			t.Fatal(err)
		}
		wantText(t, results["a.pkl"], want)
	}
}

// Enough modules for several workers, so that the race detector sees them share the cache.
func TestWorkersFillTheCacheTogether(t *testing.T) {
	files, names := map[string]string{"lib.pkl": `function text(name) = read(name + ".txt").text`}, []string{}
	for i := range 220 {
		name := fmt.Sprintf("m%d", i)
		files[name+".pkl"], files[name+".txt"] = rendering(`import("lib.pkl").text("`+name+`")`), name
		names = append(names, name+".pkl")
	}
	options := project(t, files)
	options.CacheDir, options.Jobs = t.TempDir(), 2
	for _, selected := range [][]string{names[:10], names, names} {
		results, err := evaluate(t.Context(), t, options, selected...)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range selected {
			wantText(t, results[name], strings.TrimSuffix(name, ".pkl"))
		}
	}
	if kept, _ := filepath.Glob(options.CacheDir + "/*/*"); len(kept) < len(names) {
		t.Errorf("only %d entries were kept", len(kept))
	}
}

func TestLargeOutputsAreNotHeldUntilTheBatchEnds(t *testing.T) {
	options := project(t, map[string]string{
		"a.pkl": rendering(`"a".repeat(9000000)`), "b.pkl": rendering(`"b"`), "c.pkl": rendering(`"c"`),
	})
	var mutex sync.Mutex
	var events []string
	record := func(event string) {
		mutex.Lock()
		defer mutex.Unlock()
		events = append(events, event)
	}
	options.Jobs = 1
	options.OnInput = func(path string) { record("read " + filepath.Base(path)) }
	modules := []string{options.Root + "/a.pkl", options.Root + "/b.pkl", options.Root + "/c.pkl"}
	err := evaluator.Evaluate(t.Context(), options, modules, func(result evaluator.Result) {
		record(fmt.Sprintf("%.1s of %d", result.Files["f"], len(result.Files["f"])))
	})
	want := []string{"read a.pkl", "a of 9000000", "read b.pkl", "read c.pkl", "b of 1", "c of 1"}
	if err != nil || !slices.Equal(slices.Compact(events), want) {
		t.Errorf("got %q and error %v", events, err)
	}
}
