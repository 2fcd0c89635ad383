package helm

import (
	"fmt"
	"strings"
	"testing"

	"fleetgen/internal/kube/manifest"
)

func inputsOf(t *testing.T, r *Renderer, helm string) *inputs {
	t.Helper()
	apps, err := ApplicationsIn("a/b/c", []byte(application("app",
		"project: team, destination: {namespace: ns}, source: {repoURL: '"+gitURL+"', path: web, helm: "+helm+"}")))
	must(t, err)
	app, err := apps[0].spec()
	must(t, err)
	loaded, err := r.load(t.Context(), app.Sources[0].address())
	must(t, err)
	in, err := r.templateInputs(t.Context(), apps[0], app, app.Sources[0], loaded)
	must(t, err)
	return in
}

func TestOrderOfValueFiles(t *testing.T) {
	r := rendererOf(t, repository(t, map[string]string{
		"web/Chart.yaml": chartYAML, "web/app.yaml": "app",
		"web/v/a.yaml": "a", "web/v/z.yaml": "z", "web/v/n/c.yaml": "c", "web/v/n-2/d.yaml": "d",
	}), true)
	for names, want := range map[string]string{
		`'v/**/*.yaml'`:                  "[a z c d]",
		`'v/*.yaml', v/a.yaml`:           "[z a]",
		`v/z.yaml, 'v/*.yaml'`:           "[z a]",
		`'v/n/*', 'v/**/*.yaml'`:         "[c a z d]",
		`v/a.yaml, v/z.yaml, ./v/a.yaml`: "[a z]",
		`$ARGOCD_APP_NAME.yaml`:          "[app]",
	} {
		if got := fmt.Sprintf("%s", inputsOf(t, r, "{valueFiles: ["+names+"]}").values); got != want {
			t.Errorf("%s: got %s, want %s", names, got, want)
		}
	}
}

func TestVariablesInParameters(t *testing.T) {
	r := rendererOf(t, repository(t, map[string]string{"web/Chart.yaml": chartYAML}), true)
	t.Setenv("SET_HERE", "x")
	for value, want := range map[string]string{
		"$ARGOCD_APP_NAME ${ARGOCD_APP_NAMESPACE} $ARGOCD_APP_PROJECT_NAME": "app ns team",
		"$ARGOCD_APP_SOURCE_PATH $ARGOCD_APP_SOURCE_REPO_URL":               "web " + gitURL,
		"pa$SET_HERE.$KUBE_VERSION.$$word":                                  "pa..$word",
		"$ARGOCD_APP_REVISION":                                              "$ARGOCD_APP_REVISION", // no commit here
	} {
		args := inputsOf(t, r, "{parameters: [{name: a, value: '"+value+"'}]}").args
		if got := args[len(args)-1]; got != "--set=a="+want {
			t.Errorf("%s: got %s, want %s", value, got, want)
		}
	}
}

func TestCharactersThatYAMLRefuses(t *testing.T) {
	dir := repository(t, map[string]string{
		"web/Chart.yaml": chartYAML, "web/templates/a.yaml": configMap + "data: {b: {{ .Values.a.b | quote }}}",
	})
	source := func(helm string) string { return "{repoURL: '" + gitURL + "', path: web, helm: " + helm + "}" }
	for _, char := range []rune{0x7f, 0x80, 0x9f, 0xfffe, 0xffff} {
		values := fmt.Sprintf(`{a: {a: fine, b: "x\u%04x"}}`, char)
		got := findingsOf(t, dir, application("app", "source: "+source("{valuesObject: "+values+"}")))
		if !strings.Contains(got, "drops all of valuesObject, since `a.b` holds") {
			t.Errorf("%U in valuesObject: %s", char, got)
		}
		releases, err := renderSources(t, rendererOf(t, dir, true), source("{values: '"+values+"'}"))
		must(t, err)
		if got := manifest.TextAt(releases[0].Objects[0].Fields, "data", "b"); got != "x"+string(char) {
			t.Errorf("%U in values: got %q", char, got)
		}
	}
}

func TestClustersShareTheRenderOfAChartThatIgnoresTheirAPIs(t *testing.T) {
	const asks = `{{ .Capabilities.APIVersions.Has "a.example.com/v1" }}`
	cases := map[string]struct {
		template, library, helm string
		renders                 int
	}{
		"not at all":    {"{{ .Capabilities.KubeVersion.Minor }}", "", "{}", 1},
		"in a template": {asks, "", "{}", 2},
		"in an archive": {`{{ include "has" . }}`, `{{ define "has" }}` + asks + "{{ end }}", "{}", 2},
		"in a value":    {"{{ tpl .Values.a . }}", "", "{valuesObject: {a: '" + asks + "'}}", 2},
		"its own list":  {asks, "", "{apiVersions: [b.example.com/v1]}", 1},
	}
	for name, c := range cases {
		dir := repository(t, map[string]string{
			"web/Chart.yaml":       chartYAML + "dependencies: [{name: lib, version: 1.0.0, repository: 'file://../lib'}]",
			"web/templates/a.yaml": configMap + "data: {a: '" + c.template + "'}",
			"lib/Chart.yaml":       "apiVersion: v2\nname: lib\nversion: 1.0.0\n", "lib/templates/_a.tpl": c.library,
		})
		app := application("app", "source: {repoURL: '"+gitURL+"', path: web, helm: "+c.helm+"}")
		apps, err := ApplicationsIn("a/b/c", []byte(app+app))
		must(t, err)
		apps[1].Target.APIVersions = []string{"a.example.com/v1"}
		results, err := rendererOf(t, dir, false).RenderEach(t.Context(), apps)
		must(t, err)
		sees := manifest.TextAt(results[1].Releases[0].Objects[0].Fields, "data", "a") == "true"
		if renders := len(cacheEntries()); renders != c.renders || sees != (c.renders == 2) {
			t.Errorf("%s: %d renders, sees the API: %t", name, renders, sees)
		}
	}
}
