package tmpl

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"fleetgen/internal/kube/manifest"
)

const (
	legacyMode = `template: {metadata: {name: "{{name}}"}}`
	goMode     = `goTemplate: true`
	strictMode = `{goTemplate: true, goTemplateOptions: [missingkey=error]}`
	tutorial   = `template: {metadata: {name: "app-{name}"}}`
	goTutorial = `{goTemplate: true, template: {metadata: {name: "app-{name}"}}}`
)

func data(t testing.TB, text string) map[string]manifest.Value {
	t.Helper()
	documents, err := manifest.ReadDocuments([]byte("---\n" + text))
	if err != nil {
		t.Fatal(err)
	}
	return documents[0].Value.(map[string]manifest.Value)
}

func engine(t testing.TB, spec string) *Engine {
	t.Helper()
	e, err := New(data(t, spec))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func sampleRow() Row {
	return Row{
		"name": "east", "a.b": "flat", "tag": "{{name}} {name}", "big": 1e6, "small": 999999.0, "null": nil,
		"metadata": map[string]any{"labels": map[string]string{"env": "prod", "x.io/y": "z"}},
		"path":     map[string]any{"path": "b/a", "segments": []string{"b", "a"}},
	}
}

func TestString(t *testing.T) {
	for _, c := range []struct{ spec, text, want, wantErr string }{
		{legacyMode, `{{name}}-{{  name }}-{{a.b}}`, "east-east-flat", ""},
		{
			legacyMode,
			`{{ nobody }} {{big}} {{}} {{.name}} {{metadata.labels.env}}`,
			"{{ nobody }} {{big}} {{}} {{.name}} {{metadata.labels.env}}", "",
		},
		{legacyMode, `{{tag}}`, "{{name}} {name}", ""},
		{legacyMode, `{{{name}}}`, "{{{name}}}", ""},
		{legacyMode, "{{\nname}}", "{{\nname}}", ""},
		{legacyMode, `{{name}} {{`, "", "no closing"},
		{legacyMode, `/users/{name}`, "/users/{name}", ""},
		{goMode, `/users/{name}`, "/users/{name}", ""},
		{`template: {spec: {path: "{{name}}", url: "{name}"}}`, `{name}`, "{name}", ""},
		{`template: {spec: {path: "{name}"}}`, `{name}`, "east", ""},
		{
			tutorial,
			`{name}{a.b} {nobody} ${name} {"k":{name}} {} {{name}} {{nobody}}`,
			`eastflat {nobody} ${name} {"k":east} {} east {{nobody}}`, "",
		},
		{tutorial, `{tag}`, "{{name}} {name}", ""},
		{goTutorial, `{metadata.labels.x.io/y} {path} {path[1]} {nobody} {{ .tag }}`, "z b/a a {nobody} {{name}} {name}", ""},
		{goMode, `{{ .name | upper }} {{ .tag }}`, "EAST {{name}} {name}", ""},
		{goMode, `{{ .big }} {{ .small }} {{ int .big }}`, "1e+06 999999 1000000", ""},
		{goMode, `{{ .nobody }} {{ .null }} {{ .nobody | default "d" }}`, "<no value> <no value> d", ""},
		{
			goMode,
			`{{ $_ := set . "k" 1 }}{{ .nobody }} {{ .null }} {{ .k }} {{ eq .nobody "a" }} {{ 1 | eq .k }} {{ eq .null nil }}`,
			"<no value> <no value> 1 false true true", "",
		},
		{strictMode, `{{ .nobody | default "d" }}`, "", `map has no entry for key "nobody"`},
		{strictMode, `{{ index . "nobody" }}|{{ index .metadata.labels "nobody" }}|`, "<no value>||", ""},
		{
			`{goTemplate: true, goTemplateOptions: [missingkey=error, missingkey=zero]}`,
			`{{ .metadata.labels.nobody }}`,
			"", "",
		},
		{goMode, `{{ hasKey .metadata.labels "env" }}`, "", "wrong type"},
		{goMode, `{{ dig "env" "" .metadata.labels }}`, "", "interface conversion"},
		{goMode, `{{ env "HOME" }}`, "", "cannot read the environment"},
		{goMode, `{{ expandenv "$HOME" }}`, "", "not defined"},
		{goMode, `{{ if false }}{{ getHostByName "localhost" }}{{ end }}`, "", "not defined"},
		{goMode, `{{ tpl "x" . }}`, "", `"tpl" not defined`},
		{goMode, `{{ _nest -5 }}`, "", "not defined"},
		{goMode, `{{cluster}}`, "", ".cluster"},
		{goMode, "a\n{{ end }}", "", "line 2 of the text: unexpected {{end}}"},
		{goMode, `{{ fail "stop" }}`, "", "stop"},
		{goMode, `{{ normalize "-.Ab_c/É.d.-" }}`, "ab-c--.d", ""},
		{goMode, `{{ repeat 252 "a" | printf "%s-b" | normalize | len }}`, "252", ""},
		{
			goMode,
			`{{ slugify "Feat/A..b_" }} {{ slugify 7 "one two three" }} {{ slugify 6 "one two" }} ` +
				`{{ slugify 6 false "one two" }} {{ slugify 2 "one" }}`,
			"feat-a-b one-two one one-tw on", "",
		},
		{goMode, `{{ repeat 20 "word " | slugify | len }} {{ slugify 50 false "short" }}`, "49 short", ""},
		{goMode, `{{ slugify 5 }}`, "", "must be a string"},
		{goMode, `{{ toYaml .path }}|`, "path: b/a\nsegments:\n- b\n- a|", ""},
		{goMode, `{{ (fromYaml "a: no").a }} {{ fromYamlArray "[1000000, &x b, *x]" }}`, "false [1e+06 b b]", ""},
		{goMode, `{{ fromYaml "[1]" }}`, "", "fromYaml"},
		{
			goMode,
			`{{ define "t" }}<{{ . }}>{{ end }}{{ range $i := 200 }}{{ if lt $i 2 }}{{ template "t" $i }}{{ else }}` +
				`{{ continue }}{{ end }}{{ end }}`,
			"<0><1>", "",
		},
		{goMode, `{{ range 200 }}{{ block "b" . }}{{ end }}{{ end }}`, "", ""},
		{
			goMode,
			`{{ merge (dict "a" 1) (dict "a" 2 "b" 3) | toJson }} {{ keys .path }} {{ values (dict "b" 1 "a" 2) }}`,
			`{"a":1,"b":3} [path segments] [2 1]`, "",
		},
		{
			goMode,
			`{{ printf "%03d%% %s" 7 "x" }} {{ seq 3 }} {{ until 2 }} {{ slice (list 1 2) 1 }} ` +
				`{{ regexReplaceAll "a{2}" "aab" "c" }}`,
			"007% x 1 2 3 [0 1] [2] cb", "",
		},
		{
			goMode,
			`{{ date "15:04 MST" 0 }} {{ (toDate "2006" "2020").Format "06" }} {{ (semver "1.2.3").Minor }}`,
			"00:00 UTC 20 2", "",
		},
		{goMode, `{{ $l := list }}{{ range until 1000 }}{{ $l = append $l . }}{{ end }}{{ len (uniq $l) }}`, "1000", ""},
	} {
		got, err := engine(t, c.spec).String(c.text, sampleRow())
		if got != c.want || (err == nil) != (c.wantErr == "") || err != nil && !strings.Contains(err.Error(), c.wantErr) {
			t.Errorf("%s\n%s\n got %q, %v\nwant %q, %s", c.spec, c.text, got, err, c.want, c.wantErr)
		}
	}
}

func TestBadOptions(t *testing.T) {
	for spec, want := range map[string]string{
		`{goTemplate: true, goTemplateOptions: [missingkey=fail]}`: `unknown option "missingkey=fail"`,
		`{goTemplate: true, goTemplateOptions: missingkey=error}`:  "must be a list",
		`goTemplate: "true"`: "true or false",
	} {
		if _, err := New(data(t, spec)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", spec, err)
		}
	}
}

func TestValue(t *testing.T) {
	e, value := engine(t, strictMode), data(t, `{"{{.name}}": ["{{.small}}", 1, null], gone: null}`)
	if got, err := e.Value(value, sampleRow()); err != nil || !manifest.Equal(got, data(t, `east: ["999999", 1, null]`)) {
		t.Errorf("got %v, %v", got, err)
	}
	if got, err := e.Value(value, Row{}); err != nil || !manifest.Equal(got, value) {
		t.Errorf("a row without keys gave %v, %v", got, err)
	}
	if _, err := e.Value(
		data(t, `a: [{b: "{{.x}}"}]`),
		sampleRow(),
	); err == nil ||
		!strings.HasPrefix(err.Error(), "a[0].b: ") {
		t.Errorf("the error does not name the field: %v", err)
	}
}

func TestGeneratorPostponesValues(t *testing.T) {
	for _, c := range []struct{ spec, child, want string }{
		{
			goMode,
			`git: {revision: "{{.own}}", values: {a: "{{.name}}", b: "{{.name}}{{.own}}"}}`,
			`git: {revision: "<no value>", values: {a: east, b: "{{.name}}{{.own}}"}}`,
		},
		{goMode, `list: {elements: [{values: {a: "{{.own}}"}}]}`, `list: {elements: [{values: {a: "<no value>"}}]}`},
		{legacyMode, `git: {values: {a: "{{name}}{{own}}"}}`, `git: {values: {a: "east{{own}}"}}`},
	} {
		if got, err := engine(
			t,
			c.spec,
		).Generator(data(t, c.child), sampleRow()); err != nil ||
			!manifest.Equal(got, data(t, c.want)) {
			t.Errorf("%s: got %v, %v", c.child, got, err)
		}
	}
}

func TestValuesDoNotSeeEachOther(t *testing.T) {
	got, err := engine(t, legacyMode).Values(map[string]string{"a": "{{name}}", "b": "{{values.a}}"}, sampleRow())
	if err != nil || got["a"] != "east" || got["b"] != "{{values.a}}" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestReports(t *testing.T) {
	for text, want := range map[string]string{
		`{{ now }}{{ randAlpha 2 }}{{ uuidv4 }}{{ if false }}{{ genCA "a" 1 }}{{ end }}`: "genCA now randAlpha uuidv4",
		`{{ keys . }}{{ values . }}`:                                      "keys values",
		`{{ keys . | sortAlpha }}{{ len (values .) }}{{ date "2006" 0 }}`: "",
		`{{ date "2006" "2020-01-01" }}`:                                  "date",
	} {
		e := engine(t, goMode)
		if _, err := e.String(text, sampleRow()); err != nil || strings.Join(e.Unstable(), " ") != want {
			t.Errorf("%s: got %v, %v", text, e.Unstable(), err)
		}
	}
	e := engine(t, tutorial)
	if _, err := e.String(
		"{name} {nobody} {{a.b}}",
		sampleRow(),
	); err != nil ||
		!slices.Equal(e.SingleBraces(), []string{"name"}) {
		t.Errorf("got %v, %v", e.SingleBraces(), err)
	}
	value := data(t, `a: ["{{x}} {{ y }}", "<no value>"]`)
	for spec, want := range map[string]string{legacyMode: "[{a[0] {{x}}} {a[0] {{ y }}}]", goMode: "[{a[1] <no value>}]"} {
		if got := fmt.Sprint(engine(t, spec).Leftovers(value)); got != want {
			t.Errorf("%s: got %s", spec, got)
		}
	}
}

func TestRowsAreNotChanged(t *testing.T) {
	const text = `{{ .path.seen }}{{ $_ := set .path "seen" 1 }}{{ $_ = sortAlpha .path.segments }}` +
		`{{ $_ = unset . "name" }}{{ $_ = merge . (dict "k" 1) }}`
	e, row := engine(t, goMode), sampleRow()
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if got, err := e.String(text, row); got != NoValue || err != nil {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
	group.Wait()
	if !reflect.DeepEqual(row, sampleRow()) {
		t.Errorf("the row is now %v", row)
	}
}

func FuzzLegacy(f *testing.F) {
	for _, seed := range []string{"{{name}}", "{{{a}} {name} ${b}", "{{a\n}}{{", `{"a":{"b":1}}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// With no parameter to fill in, no spelling changes anything.
		for _, spec := range []string{legacyMode, tutorial} {
			if got, err := engine(t, spec).String(text, Row{}); err == nil && got != text {
				t.Errorf("%q became %q", text, got)
			}
		}
	})
}
