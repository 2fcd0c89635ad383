package evaluator_test

import (
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"fleetgen/evaluator"
)

// withSettings returns a project, and a function that writes the user's settings outside it.
func withSettings(t *testing.T, files map[string]string) (evaluator.Options, func(name, text string)) {
	options := project(t, files)
	home := t.TempDir()
	t.Setenv("HOME", home)
	return options, func(name, text string) {
		path := filepath.Join(home, ".pkl", name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func resultOf(t *testing.T, options evaluator.Options, name string) evaluator.Result {
	t.Helper()
	results, err := evaluate(t.Context(), t, options, name)
	if err != nil {
		t.Fatal(err)
	}
	return results[name]
}

func TestMirrorsAndProxyOfTheUsersSettings(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write([]byte(r.URL.Path))
	}))
	defer server.Close()
	var tunnel atomic.Value
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tunnel.Store(r.Method + " " + r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	defer proxy.Close()
	host := strings.TrimPrefix(server.URL, "https://")
	mirror := func(name string) string {
		return `rewrites { ["` + server.URL + `/origin/"] = "` + server.URL + "/" + name + `/" }`
	}
	options, write := withSettings(t, map[string]string{
		"read.pkl":     rendering(`read("` + server.URL + `/origin/a").text`),
		"package.pkl":  rendering(`import("package://` + host + `/origin/lib@1.0.0#/a.pkl").a`),
		"variable.pkl": rendering(`read("env:TEST_PROXY")`),
		"PklProject":   "amends \"pkl:Project\"\nevaluatorSettings { http { " + mirror("project") + " } }",
	})
	write("cacerts/test.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))

	write("settings.pkl", "amends \"pkl:settings\"\nhttp { "+mirror("user")+" }")
	if e := resultOf(t, options, "read.pkl").Err; e == nil || e.Guard != evaluator.GuardHTTPS {
		t.Errorf("a mirror opens the sandbox: %#v", e)
	}
	open := options
	open.AllowHTTPS = true
	wantText(t, resultOf(t, open, "read.pkl"), "/user/a")
	open.Project = open.Root
	wantText(t, resultOf(t, open, "read.pkl"), "/project/a")

	t.Setenv("TEST_PROXY", proxy.URL)
	write("settings.pkl", "amends \"pkl:settings\"\n"+`http { proxy { address = read("env:TEST_PROXY") } }`)
	results, err := evaluate(t.Context(), t, options, "package.pkl", "variable.pkl")
	if got := tunnel.Load(); err != nil || got != "CONNECT "+host {
		t.Errorf("the proxy saw %v; errors %v and %v", got, err, results["package.pkl"].Err)
	}
	if e := results["variable.pkl"].Err; e == nil || e.Guard != evaluator.GuardEnv {
		t.Errorf("a module reads what the settings may: %#v", e)
	}
}

func TestChangedSettingsAreLoadedDespiteTheCache(t *testing.T) {
	options, write := withSettings(t, map[string]string{"m.pkl": rendering(`"a"`)})
	options.CacheDir = t.TempDir()
	var notices string
	options.Notify = func(notice string) { notices += notice }
	write("settings.pkl", `amends "pkl:settings"`)
	wantText(t, resultOf(t, options, "m.pkl"), "a")
	if notices != "" {
		t.Errorf("got the notice %q", notices)
	}
	for _, broken := range []string{`http { proxy { address = "http://me:s3cret@127.0.0.1:1" } }`, `unknown = "s3cret"`} {
		notices = ""
		write("settings.pkl", "amends \"pkl:settings\"\n"+broken)
		wantText(t, resultOf(t, options, "m.pkl"), "a")
		if !strings.Contains(notices, "without the proxy and mirrors") || strings.Contains(notices, "s3cret") {
			t.Errorf("%s: got the notice %q", broken, notices)
		}
	}
}
