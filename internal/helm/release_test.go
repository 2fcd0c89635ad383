package helm

import (
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
)

func TestRendersAsArgoCDWould(t *testing.T) {
	dir := repository(t, map[string]string{
		"web/Chart.yaml": chartYAML + "dependencies: [{name: lib, version: 1.0.0, repository: 'file://../lib'}]",
		"web/crds/a.yaml": "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n" +
			"metadata: {name: as.example.com}\n",
		"web/templates/a.yaml": configMap + "data: {all: twice, all: '{{ .Values.a }} {{ .Values.b }} {{ .Values.c }} " +
			"{{ .Release.Namespace }}'}",
		"web/templates/try.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: try, annotations: {helm.sh/hook: test}}",
		"lib/Chart.yaml":         "apiVersion: v2\nname: lib\nversion: 1.0.0\n",
		"lib/templates/a.yaml":   configMap,
		"prod.yaml":              "{a: file, b: file, c: file}",
	})
	releases, err := renderSources(
		t,
		rendererOf(t, dir, false),
		fmt.Sprintf(`{repoURL: '%s', ref: v}, {repoURL: unmapped, path: out/a/b/c}, {repoURL: '%[1]s', path: web,
		helm: {valueFiles: [$v/prod.yaml, absent.yaml], ignoreMissingValueFiles: true, values: 'a: hidden',
		valuesObject: {b: object, c: object}, parameters: [{name: c, value: 'x,y'}]}}`, gitURL),
	)
	must(t, err)
	got := ""
	for _, object := range releases[0].Objects {
		got += fmt.Sprintln(object.ID, manifest.At(object.Fields, "data", "all"))
	}
	want := "CustomResourceDefinition/as.example.com <nil>\nConfigMap/ns/app-lib <nil>\n" +
		"ConfigMap/ns/app-web file object x,y ns\n"
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestFaultsOfASource(t *testing.T) {
	r := rendererOf(t, repository(t, map[string]string{
		"web/Chart.yaml": chartYAML, "web/templates/a.yaml": `{{ required "set x" .Values.x }}`,
		"out/Chart.yaml":  chartYAML + "dependencies: [{name: lib, repository: 'file://../../lib'}]",
		"self/Chart.yaml": chartYAML + "dependencies: [{name: web, repository: 'file://.'}]",
	}), false)
	for source, want := range map[string]problem.Rule{
		"path: web": BadRender, "path: wbe, helm: {}": BadSource,
		"path: out": BadSource, "path: self": BadSource, "path: [web]": BadSource,
		"path: web, helm: {valueFiles: [../../x]}": BadSource, "path: web, helm: {valueFiles: [$none/x]}": BadSource,
	} {
		_, err := renderSources(t, r, "{repoURL: '"+gitURL+"', "+source+"}")
		if finding, _ := errors.AsType[problem.Finding](err); finding.Rule != want {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestCache(t *testing.T) {
	dir := repository(t, map[string]string{"web/Chart.yaml": chartYAML, "web/templates/a.yaml": configMap})
	want := func(noCache bool, name string) {
		t.Helper()
		releases, err := renderSources(t, rendererOf(t, dir, noCache), webSource)
		must(t, err)
		if got := releases[0].Objects[0].ID.Name; got != name {
			t.Fatalf("got %s, want %s", got, name)
		}
	}
	want(false, "app-web")
	key, err := hex.DecodeString(filepath.Base(cacheEntries()[0]))
	must(t, err)
	store(t).Put(cache.Key(key), []byte("{apiVersion: v1, kind: Pod, metadata: {name: cached}}"))
	want(false, "cached")
	want(true, "app-web")
	must(
		t,
		os.WriteFile(filepath.Join(dir, "web/Chart.yaml"), []byte("apiVersion: v2\nname: new\nversion: 1.0.0\n"), 0o600),
	)
	want(false, "app-new")
}

func TestUnstableFields(t *testing.T) {
	dir := repository(t, map[string]string{
		"web/Chart.yaml": chartYAML,
		"web/templates/a.yaml": configMap + "data: {second: '{{ now | unixEpoch }}', a/b: '{{ uuidv4 }}'}\n" +
			"list: [{name: x, id: '{{ uuidv4 }}'}]",
		"web/templates/b.yaml": "apiVersion: batch/v1\nkind: Job\n" +
			"metadata: {name: 'j{{ uuidv4 }}', annotations: {helm.sh/hook: pre-install}}",
		"web/templates/c.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {name: 'p{{ uuidv4 }}'}",
	})
	got := findingsOf(t, dir, application("app", "source: "+webSource+
		`, ignoreDifferences: [{kind: ConfigMap, jsonPointers: [/data/a~1b], `+
		`jqPathExpressions: ['.list[] | select(.name == "x") | .id']}]`))
	if want := "chart web at HEAD renders data.second of ConfigMap/app-web differently each time\n" +
		"chart web at HEAD renders metadata.name of a Pod differently each time"; got != want {
		t.Errorf("got\n%s", got)
	}
	if kept := cacheEntries(); len(kept) > 0 {
		t.Errorf("random output was cached: %v", kept)
	}
}
