package helm

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"fleetgen/internal/base/problem"
)

func TestDependenciesAgreeWithHelm(t *testing.T) {
	needs := func(entries string) string { return chartYAML + "dependencies: [" + entries + "]" }
	const (
		lib = "{name: lib, version: 1.x, repository: 'file://../lib', tags: [t], condition: lib.on, " +
			"import-values: [{parent: p, child: c}]}"
		deep     = "{name: deep, version: 1.0.0, repository: 'file://../deep'}"
		libChart = "apiVersion: v2\nname: lib\nversion: 1.0.0\n"
	)
	stale := needs(strings.Replace(lib, "1.x", "^1.0.0", 1))
	cases := map[string]struct {
		locked, vendored bool // by `helm dependency update`, before the edits
		edits            map[string]string
		want             string // the objects' names; empty if the chart is refused
	}{
		"a fresh lock":           {locked: true, want: "app-lib"},
		"a stale lock":           {locked: true, edits: map[string]string{"web/Chart.yaml": stale}},
		"a stale lock, vendored": {true, true, map[string]string{"web/Chart.yaml": stale}, "app-lib"},
		"another version": {
			edits: map[string]string{"lib/Chart.yaml": strings.Replace(libChart, "1.0.0", "2.0.0", 1)},
		},
		"a dependency's own dependency": {
			edits: map[string]string{"lib/Chart.yaml": libChart + "dependencies: [" + deep + "]", "lib/.helmignore": "x"},
			want:  "app-lib",
		},
		"the parent's .helmignore":    {edits: map[string]string{"web/.helmignore": "a.yaml"}, want: "app-lib"},
		"the parent ignores archives": {edits: map[string]string{"web/.helmignore": "*.tgz"}},
		"the dependency's .helmignore": {
			edits: map[string]string{"lib/.helmignore": "b.yaml", "lib/templates/b.yaml": `{{ fail "read" }}`},
			want:  "app-lib",
		},
		"one missing renews all": {
			vendored: true,
			edits: map[string]string{
				"web/Chart.yaml":       needs(lib + ", " + deep),
				"lib/templates/a.yaml": strings.Replace(configMap, "}}'", "}}2'", 1),
			},
			want: "app-deep app-lib2",
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			dir := repository(t, map[string]string{
				"web/Chart.yaml": needs(lib),
				"lib/Chart.yaml": libChart, "lib/templates/a.yaml": configMap,
				"deep/Chart.yaml": "apiVersion: v2\nname: deep\nversion: 1.0.0\n", "deep/templates/a.yaml": configMap,
			})
			helm := func(args ...string) ([]byte, error) { return New(Options{}).run(t.Context(), dir, nil, args...) }
			if c.locked || c.vendored {
				_, err := helm("dependency", "update", "web")
				must(t, err)
			}
			if !c.locked {
				must(t, os.RemoveAll(filepath.Join(dir, "web/Chart.lock")))
			}
			if !c.vendored {
				must(t, os.RemoveAll(filepath.Join(dir, "web/charts")))
			}
			must(t, filesOf(c.edits).write(dir))
			releases, ourErr := renderSources(t, rendererOf(t, dir, true), webSource)

			// Argo CD's steps.
			text, err := helm("template", "app", "web")
			if err != nil && strings.Contains(err.Error(), "missing in charts/") {
				if _, err = helm("dependency", "build", "web"); err == nil {
					text, err = helm("template", "app", "web")
				}
			}
			if c.want == "" {
				if _, isFinding := errors.AsType[problem.Finding](ourErr); err == nil || !isFinding {
					t.Fatalf("want two refusals, got %v from Helm and %v", err, ourErr)
				}
				return
			}
			must(t, errors.Join(err, ourErr))
			objects, err := objectsIn(text, "ns")
			must(t, err)
			var names []string
			for _, object := range objects {
				names = append(names, object.ID.Name)
			}
			if strings.Join(names, " ") != c.want || !reflect.DeepEqual(releases[0].Objects, objects) {
				t.Errorf("want %s, got %v from Helm and %v", c.want, objects, releases[0].Objects)
			}
		})
	}
}
