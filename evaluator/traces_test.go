package evaluator_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fleetgen/evaluator"
)

// loggedPkl makes options count the starts of Pkl that evaluate.
func loggedPkl(t *testing.T, options *evaluator.Options) (starts func() int) {
	t.Helper()
	dir := t.TempDir()
	log, shim := filepath.Join(dir, "log"), filepath.Join(dir, "pkl")
	script := "#!/bin/sh\necho \"$@\" >> '" + log + "'\nexec '" + options.Pkl + "' \"$@\"\n"
	if err := os.WriteFile(shim, []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	options.Pkl = shim
	return func() int {
		text, _ := os.ReadFile(log)
		return strings.Count(string(text), "server")
	}
}

func TestSourcesAreInputsOfTheCache(t *testing.T) {
	options := project(t, map[string]string{
		"lib.pkl": `value = "disk"`, "one.txt": "1", "two.txt": "2",
		"a.pkl": rendering(`import("lib.pkl").value + read("two.txt").text`),
	})
	options.CacheDir = t.TempDir()
	starts := loggedPkl(t, &options)
	lib, two := filepath.Join(options.Root, "lib.pkl"), filepath.Join(options.Root, "two.txt")
	computed := map[string]string{lib: `local name = "one"; value = read("\(name).txt").text`}
	for i, step := range []struct {
		sources map[string]string
		one     string
		want    string
		starts  int
	}{
		{nil, "1", "disk2", 1},
		{map[string]string{two: "draft"}, "1", "diskdraft", 2},
		{computed, "1", "12", 3},
		{computed, "1", "12", 3},
		{nil, "1", "disk2", 3},
		{computed, "edited", "edited2", 4},
	} {
		if err := os.WriteFile(filepath.Join(options.Root, "one.txt"), []byte(step.one), 0o644); err != nil {
			t.Fatal(err)
		}
		options.Sources = step.sources
		results, err := evaluate(t.Context(), t, options, "a.pkl")
		if err != nil || starts() != step.starts {
			t.Errorf("step %d: error %v after %d starts, want %d", i, err, starts(), step.starts)
		}
		wantText(t, results["a.pkl"], step.want)
	}
}

func TestASharedTraceOutlivesTheModuleThatGotIt(t *testing.T) {
	user := rendering(`import("lib.pkl").value`)
	options := project(t, map[string]string{"a.pkl": user, "b.pkl": user, "lib.pkl": `value = "x"`})
	options.CacheDir = t.TempDir()
	options.Sources = map[string]string{filepath.Join(options.Root, "lib.pkl"): `value = trace("x")`}
	isTrace := func(message evaluator.Message) bool { return message.Trace }

	results, err := evaluate(t.Context(), t, options, "a.pkl", "b.pkl")
	if err != nil || !slices.ContainsFunc(results["a.pkl"].Messages, isTrace) || len(results["b.pkl"].Messages) > 0 {
		t.Fatalf("only the first module should get the trace: %v, %v", results, err)
	}
	options.Sources[filepath.Join(options.Root, "a.pkl")] = rendering(`"alone"`)
	results, err = evaluate(t.Context(), t, options, "a.pkl", "b.pkl")
	if err != nil || !slices.ContainsFunc(results["b.pkl"].Messages, isTrace) {
		t.Errorf("the trace is lost: %v, %v", results, err)
	}
}
