package helm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/git/repos"
	"fleetgen/internal/testenv"
)

const (
	gitURL    = "https://git.example.com/charts"
	chartYAML = "apiVersion: v2\nname: web\nversion: 1.0.0\n"
	configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: '{{ .Release.Name }}-{{ .Chart.Name }}'}\n"
	webSource = "{repoURL: '" + gitURL + "', path: web}"
)

func filesOf(texts map[string]string) files {
	all := files{}
	for name, text := range texts {
		all[name] = []byte(text)
	}
	return all
}

// repository puts Helm on PATH, and writes the directory that stands for gitURL.
func repository(t *testing.T, texts map[string]string) string {
	t.Helper()
	t.Setenv("PATH", filepath.Dir(testenv.Program(t, "helm"))+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("HOME", t.TempDir())
	t.Setenv(cache.DirVariable, t.TempDir())
	dir := t.TempDir()
	must(t, filesOf(texts).write(dir))
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func rendererOf(t *testing.T, dir string, noCache bool) *Renderer {
	t.Helper()
	set, err := repos.New(t.Context(), repos.Options{Dirs: map[string]string{gitURL: dir}})
	must(t, err)
	t.Cleanup(func() { _ = set.Close() })
	if noCache {
		return New(Options{Repos: set})
	}
	return New(Options{Repos: set, Cache: store(t)})
}

func store(t *testing.T) *cache.Store {
	t.Helper()
	opened, err := cache.Open(os.Getenv(cache.DirVariable))
	must(t, err)
	return opened
}

func cacheEntries() []string {
	paths, _ := filepath.Glob(filepath.Join(os.Getenv(cache.DirVariable), "*", "*"))
	return paths
}

func application(name, spec string) string {
	return "---\n{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: " +
		name + "}, spec: {" + spec + "}}\n"
}

func renderSources(t *testing.T, r *Renderer, sources string) ([]Release, error) {
	t.Helper()
	apps, err := ApplicationsIn(
		"a/b/c",
		[]byte(application("app", "destination: {namespace: ns}, sources: ["+sources+"]")),
	)
	must(t, err)
	return r.Render(t.Context(), apps[0])
}

// findingsOf renders one hand-written Application.
func findingsOf(t *testing.T, dir, applications string) string {
	t.Helper()
	apps, err := ApplicationsIn("a/b/c", []byte(applications))
	must(t, err)
	results, err := rendererOf(t, dir, false).RenderEach(t.Context(), apps)
	must(t, err)
	must(t, Failures(results))
	var lines []string
	for _, finding := range append(results[0].Faults, results[0].Unstable...) {
		lines = append(lines, finding.Message)
	}
	return strings.Join(lines, "\n")
}
