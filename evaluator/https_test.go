package evaluator_test

import (
	"encoding/pem"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"fleetgen/evaluator"
)

func TestPackagesLoadButPlainURLsNeedPermission(t *testing.T) {
	served := t.TempDir()
	var plainRequests atomic.Int32
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/plain") {
			plainRequests.Add(1)
			_, _ = w.Write([]byte(`word = "plain"`))
			return
		}
		http.ServeFile(w, r, filepath.Join(served, r.URL.Path))
	}))
	defer server.Close()
	base := strings.Replace(server.URL, "https:", "package:", 1) + "/lib"

	options := project(t, map[string]string{
		"home/.pkl/cacerts/test.pem": string(
			pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
		),
		"lib/words.pkl": `word = "packaged"`,
		"lib/PklProject": `amends "pkl:Project"
			package { name = "lib"; version = "1.0.0"; baseUri = "` + base + `"
				packageZipUrl = "` + server.URL + `/lib@1.0.0.zip" }`,
		"PklProject": `amends "pkl:Project"
			dependencies { ["lib"] { uri = "` + base + `@1.0.0" } }`,
		"dependency.pkl": rendering(`import("@lib/words.pkl").word`),
		"direct.pkl":     rendering(`import("` + base + `@1.0.0#/words.pkl").word`),
		"read.pkl":       rendering(`read?("` + server.URL + `/plain.txt").text`),
		"import.pkl":     rendering(`import("` + server.URL + `/plain.pkl").word`),
	})
	options.Project = options.Root
	t.Setenv("HOME", filepath.Join(options.Root, "home"))
	for _, args := range [][]string{
		{"project", "package", "--skip-publish-check", "--output-path", served, "lib"},
		{"project", "resolve", "--no-cache", "--ca-certificates", "home/.pkl/cacerts/test.pem"},
	} {
		command := exec.Command(options.Pkl, args...)
		command.Dir = options.Root
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatal(errors.Join(err, errors.New(string(output))))
		}
	}

	modules := []string{"dependency.pkl", "direct.pkl", "read.pkl", "import.pkl"}
	results, err := evaluate(t.Context(), t, options, modules...)
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, results["dependency.pkl"], "packaged")
	wantText(t, results["direct.pkl"], "packaged")
	for _, name := range modules[2:] {
		if e := results[name].Err; e == nil || e.Guard != evaluator.GuardHTTPS || plainRequests.Load() > 0 {
			t.Errorf("%s: got %#v after %d requests", name, e, plainRequests.Load())
		}
	}
	if _, err := os.Stat(filepath.Join(options.Root, "home/.pkl/cache")); err != nil {
		t.Errorf("packages are not cached where plain Pkl has them: %v", err)
	}

	options.AllowHTTPS = true
	if results, err = evaluate(t.Context(), t, options, modules[2:]...); err != nil {
		t.Fatal(err)
	}
	wantText(t, results["read.pkl"], `word = "plain"`)
	wantText(t, results["import.pkl"], "plain")
}

// Before 0.32, Pkl itself lets ".." lead out of a local dependency (GHSA-fgvf-hh2w-cxff).
func TestLocalDependencyDoesNotLeadOutOfTheSandbox(t *testing.T) {
	options := project(t, map[string]string{
		"outside.txt": "outside",
		"p/lib/PklProject": `amends "pkl:Project"
			package { name = "lib"; version = "1.0.0"; baseUri = "package://127.0.0.1:1/lib"
				packageZipUrl = "https://127.0.0.1:1/lib.zip" }`,
		"p/PklProject": `amends "pkl:Project"
			dependencies { ["lib"] = import("lib/PklProject") }`,
		"p/m.pkl": rendering(`read("@lib/../../outside.txt").text`),
	})
	options.Root = filepath.Join(options.Root, "p")
	options.Project = options.Root
	if output, err := exec.Command(options.Pkl, "project", "resolve", options.Root).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	results, _ := evaluate(t.Context(), t, options, "m.pkl")
	if e := results["m.pkl"].Err; e == nil || e.Guard != evaluator.GuardRoot {
		t.Errorf("got %q and %#v", results["m.pkl"].Files["f"], e)
	}
}

func TestAKeptWorkerAsksTheNetworkAgain(t *testing.T) {
	var answer atomic.Pointer[string]
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(*answer.Load()))
	}))
	defer server.Close()
	newProject, _ := sharing(t)
	options := newProject(map[string]string{
		"home/.pkl/cacerts/test.pem": string(
			pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}),
		),
		aliasedModule: rendering(`read("` + server.URL + `/\(1).txt").text`),
	})
	t.Setenv("HOME", filepath.Join(options.Root, "home"))
	options.Workers.Varying, options.AllowHTTPS = "in/fleet", true
	for _, text := range []string{"before", "after"} {
		answer.Store(&text)
		result, _ := resultAndInputs(t, options)
		wantText(t, result, text)
	}
}
