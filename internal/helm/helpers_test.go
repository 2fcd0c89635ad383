package helm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/userdirs"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/git/repos"
	"fleetgen/internal/kube/manifest"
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
	t.Setenv(userdirs.CacheVariable, t.TempDir())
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
	opened, err := cache.Open(os.Getenv(userdirs.CacheVariable))
	must(t, err)
	return opened
}

func cacheEntries() []string {
	paths, _ := filepath.Glob(filepath.Join(os.Getenv(userdirs.CacheVariable), "*", "*"))
	return paths
}

func application(name, spec string) string {
	return "---\n{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: " + name + "}, spec: {" + spec + "}}\n"
}

func renderSources(t *testing.T, r *Renderer, sources string) ([]Release, error) {
	t.Helper()
	apps, err := applicationsIn(
		"a/b/c",
		[]byte(application("app", "destination: {namespace: ns}, sources: ["+sources+"]")),
	)
	must(t, err)
	return r.Render(t.Context(), apps[0])
}

// findingsOf checks one leaf of hand-written Applications.
func findingsOf(t *testing.T, dir, applications string) string {
	t.Helper()
	ids, err := manifest.Identify([]byte(applications))
	must(t, err)
	leaf := render.Leaf{ID: tree.ID{App: "a", Env: "b", Cluster: "c"}, Facts: render.Facts{ClusterName: "c"},
		Files: []render.File{{Path: "a/b/c/apps.yaml", Module: "fleet.pkl", Data: []byte(applications), Objects: ids}}}
	report, err := rendererOf(t, dir, false).Check(t.Context(), &render.Render{Leaves: []render.Leaf{leaf}})
	must(t, err)
	var lines []string
	for _, finding := range report.Findings {
		lines = append(lines, finding.Message)
	}
	return strings.Join(lines, "\n")
}
