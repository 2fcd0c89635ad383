package application

import (
	"fmt"
	"strings"
	"testing"

	"fleetgen/internal/appset/tmpl"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

func data(t testing.TB, text string) manifest.Value {
	t.Helper()
	documents, err := manifest.ReadDocuments([]byte("v: " + text))
	if err != nil {
		t.Fatal(err)
	}
	return manifest.At(documents[0].Value, "v")
}

// set is a case: the parts of a set in flow YAML, and what a field of its Application, the warnings or the error hold.
type set struct {
	about, metadata, spec, more, override, patch string
	keyless                                      bool
	field, want, warning, err                    string
}

func (c set) render(t testing.TB) (manifest.Object, []string, error) {
	spec := data(t, fmt.Sprintf("{template: {metadata: {%s}, spec: {%s}}, %s}", c.metadata, c.spec, c.more)).(fields)
	spec["goTemplate"], spec["templatePatch"] = true, c.patch
	engine, err := tmpl.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	template, err := NewTemplate(engine, spec, "argocd", data(t, c.override))
	if err != nil {
		return manifest.Object{}, nil, err
	}
	row := tmpl.Row{"x": "east", "empty": ""}
	if c.keyless {
		row = nil
	}
	before := string(manifest.AppendYAML(nil, template.template))
	app, warnings, err := template.Render(row)
	if after := string(manifest.AppendYAML(nil, template.template)); after != before {
		t.Errorf("rendering changed the template to\n%s", after)
	}
	return app, append(warnings, template.Warnings...), err
}

func check(t *testing.T, cases []set) {
	for _, c := range cases {
		t.Run(c.about, func(t *testing.T) {
			app, warnings, err := c.render(t)
			if err != nil || c.err != "" {
				if c.err == "" || err == nil || !strings.Contains(err.Error(), c.err) {
					t.Fatalf("got the error %v, want %q", err, c.err)
				}
				return
			}
			if got := manifest.At(app.Fields, strings.Split(c.field, ".")...); !manifest.Equal(got, data(t, c.want)) {
				t.Errorf("%s is %v, want %s", c.field, got, c.want)
			}
			if !strings.Contains(strings.Join(warnings, "\n"), c.warning) {
				t.Errorf("the warnings %q lack %q", warnings, c.warning)
			}
		})
	}
}

func TestRender(t *testing.T) {
	const finalizers, preserve = "metadata.finalizers", "syncPolicy: {preserveResourcesOnDeletion: true}"
	check(t, []set{
		{
			about:    "metadata",
			metadata: `name: "{{.x}}", namespace: other, labels: {"{{.x}}": ""}`,
			field:    "metadata",
			want:     `{name: east, namespace: argocd, labels: {east: ""}, finalizers: [` + argocd.Finalizer + `]}`,
		},
		{about: "preserved", more: preserve, field: finalizers, want: "null"},
		{about: "explicit finalizers", metadata: "finalizers: [a]", field: finalizers, want: "[a]"},
		{about: "explicit and preserved", metadata: "finalizers: [a]", more: preserve, field: finalizers, want: "[a]"},
		{about: "empty finalizers", metadata: "finalizers: []", field: finalizers, want: "[" + argocd.Finalizer + "]"},
		{
			about:    "keyless row",
			keyless:  true,
			metadata: `name: "{{.x}}"`,
			field:    "metadata",
			want:     `{name: "{{.x}}", namespace: argocd}`,
			warning:  "refuse the name",
		},
		{
			about: "valuesObject",
			spec: `source: {helm: {valuesObject: {a: null, b: {c: null, d: "{{1}}", e: false}, ` +
				`f: [null], g: 9007199254740993}}}`,
			field: "spec.source.helm.valuesObject",
			want:  `{b: {d: "1", e: false}, f: [null], g: 9007199254740992}`,
		},
		{
			about: "normalised",
			spec: `project: "{{.empty}}", syncPolicy: {syncOptions: []}, source: {repoURL: r, path: "", ` +
				`helm: {skipCrds: false}, kustomize: {forceCommonLabels: true}, directory: {jsonnet: {}}}`,
			field: "spec",
			want:  `{project: default, destination: {}, source: {repoURL: r}}`,
		},
		{
			about: "sources keep empty blocks",
			spec:  `sources: [{repoURL: r, helm: {}}]`,
			field: "spec.sources",
			want:  `[{repoURL: r, helm: {}}]`,
		},
		{
			about: "meaningful zeros",
			spec:  `revisionHistoryLimit: 0, syncPolicy: {automated: {prune: false}, retry: {limit: 0}}`,
			field: "spec",
			want: `{project: default, destination: {}, revisionHistoryLimit: 0, syncPolicy: {automated: {prune: false}, ` +
				`retry: {}}}`,
		},
		{
			about:   "unknown field",
			spec:    `destination: {namespce: a}`,
			field:   "spec.destination",
			want:    "{}",
			warning: "did you mean namespace?",
		},
		{about: "required field", field: "spec.project", want: "default", warning: "template.spec.project is missing"},
		{
			about:    "bad label",
			metadata: `labels: {a: "b c"}`,
			field:    "metadata.labels.a",
			want:     "b c",
			warning:  "refuse the label",
		},
		{
			about: "templated boolean",
			spec:  `syncPolicy: {automated: {prune: "{{.x}}"}}`,
			err:   "set this field in templatePatch",
		},
		{about: "number for a string", metadata: `labels: {a: 1}`, err: "template.metadata.labels.a must be a string"},
		{about: "failing template", metadata: `name: "{{ fail .x }}"`, err: "template.metadata.name: "},
	})
}

func TestOverride(t *testing.T) {
	own := func(metadata, spec string) string {
		return fmt.Sprintf(`{metadata: {%s}, spec: {project: "", destination: {}, %s}}`, metadata, spec)
	}
	check(t, []set{
		{
			about:    "maps unite",
			metadata: "labels: {a: x, b: x, c: x}",
			override: own(`labels: {a: "{{.x}}", b: "", d: z}`, ""),
			field:    "metadata.labels",
			want:     "{a: east, b: x, c: x, d: z}",
		},
		{about: "empty string", spec: "project: p", override: own("", ""), field: "spec.project", want: "p"},
		{
			about:    "false and lists",
			spec:     "syncPolicy: {automated: {prune: true}, syncOptions: [a]}",
			override: own("", "syncPolicy: {automated: {prune: false, selfHeal: true}, syncOptions: [b]}"),
			field:    "spec.syncPolicy",
			want:     "{automated: {prune: true, selfHeal: true}, syncOptions: [b]}",
		},
		{
			about:    "empty list",
			metadata: "finalizers: [a]",
			override: own("finalizers: []", ""),
			field:    "metadata.finalizers",
			want:     "[a]",
		},
		{
			about:    "valuesObject",
			spec:     "source: {helm: {valuesObject: {a: 1}}}",
			override: own("", "source: {helm: {valuesObject: {b: 2}}}"),
			field:    "spec.source.helm.valuesObject",
			want:     "{b: 2}",
		},
		{about: "required fields", override: "{metadata: {}, spec: {destination: {}}}", err: "has no spec.project"},
	})
}

const helmValues = "source: {repoURL: r, helm: {valuesObject: {m: {a: 1}, l: [1], s: 1, gone: 1}}}"

func TestPatch(t *testing.T) {
	values := func(text string) string { return "spec: {source: {helm: {valuesObject: " + text + "}}}" }
	check(t, []set{
		{
			about:    "maps merge and null deletes",
			metadata: "labels: {a: x, b: x}",
			patch:    "metadata: {labels: {a: null, c: {{.x}}}}",
			field:    "metadata.labels",
			want:     "{b: x, c: east}",
		},
		{
			about: "false works",
			spec:  "syncPolicy: {automated: {prune: true}}",
			patch: "spec: {syncPolicy: {automated: {prune: no}}}",
			field: "spec.syncPolicy.automated.prune",
			want:  "false",
		},
		{
			about: "lists are replaced",
			spec:  "sources: [{repoURL: a}]",
			patch: `{"spec": {"sources": [{"repoURL": "b"}]}}`,
			field: "spec.sources",
			want:  "[{repoURL: b}]",
		},
		{
			about: "finalizers unite",
			patch: "metadata: {finalizers: [a, a]}",
			field: "metadata.finalizers",
			want:  "[a, " + argocd.Finalizer + "]",
		},
		{about: "finalizers deleted", patch: "metadata: {finalizers: null}", field: "metadata.finalizers", want: "null"},
		{
			about:    "one finalizer deleted",
			metadata: "finalizers: [a, b]",
			patch:    "metadata: {$deleteFromPrimitiveList/finalizers: [a]}",
			field:    "metadata.finalizers",
			want:     "[b]",
		},
		{
			about:    "replace directive",
			metadata: "labels: {a: x}",
			patch:    "metadata: {labels: {$patch: replace, b: z}}",
			field:    "metadata.labels",
			want:     "{b: z}",
		},
		{
			about:    "empty",
			metadata: "name: a",
			patch:    "{{ if false }}x{{ end }}\n# nothing\n",
			field:    "metadata.name",
			want:     "a",
		},
		{about: "name", metadata: "name: a", patch: "metadata: {name: b}", field: "metadata.name", want: "b"},
		{about: "namespace", patch: "metadata: {namespace: b}", field: "metadata.namespace", want: "argocd"},
		{
			about:   "project",
			spec:    "project: p",
			patch:   "spec: {project: q}",
			field:   "spec.project",
			want:    "p",
			warning: "cannot change the project",
		},
		{about: "keyless row", keyless: true, patch: `metadata: {name: {{ "b" }}}`, field: "metadata.name", want: "b"},
		{
			about:   "unknown field",
			patch:   "spec: {colour: red}",
			field:   "spec.colour",
			want:    "null",
			warning: "templatePatch.spec.colour is an unknown field",
		},
		{
			about: "wrong type",
			patch: `spec: {syncPolicy: {automated: {prune: "true"}}}`,
			err:   "templatePatch.spec.syncPolicy.automated.prune must be true or false",
		},
		{about: "no map", patch: "- a", err: "not a list"},
		{about: "no YAML", patch: "a: [", err: "is not YAML"},
		{about: "flow YAML", patch: "{spec: {}}", err: "reads it as JSON"},
		{
			about: "values scalars and new keys",
			spec:  helmValues,
			patch: values("{s: 2, gone: null, new: {a: 1, b: null}}"),
			field: "spec.source.helm.valuesObject",
			want:  "{m: {a: 1}, l: [1], s: 2, new: {a: 1}}",
		},
		{about: "values map", spec: helmValues, patch: values("{m: {b: 2}}"), err: "valuesObject.m: Argo CD cannot patch"},
		{about: "values list", spec: helmValues, patch: values("{l: [2]}"), err: "valuesObject.l: Argo CD cannot patch"},
	})
}

func FuzzPatch(f *testing.F) {
	for _, seed := range []string{
		"spec: null", "$patch: delete", "metadata: {finalizers: [{}, null]}",
		"spec: {$retainKeys: [], sources: [null]}", `{"spec":{"source":{"$patch":[]}}}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, patch string) {
		app, _, err := set{spec: "project: p, " + helmValues, patch: patch}.render(t)
		if err == nil &&
			(manifest.At(app.Fields, "spec", "project") != "p" || app.ID.Namespace != "argocd" || app.ID.Kind != "Application") {
			t.Errorf("%q gave %v", patch, app.Fields)
		}
	})
}

func TestValidate(t *testing.T) {
	clusters := []Cluster{{"east", "https://e"}, {"twin", "https://1"}, {"twin", "https://2"}}
	cases := []struct{ name, destination, want, wantOffline string }{
		{"a", "{name: east}", "", ""},
		{"b", "{server: 'https://e/'}", "", ""},
		{"c", "{name: in-cluster}", "", ""},
		{"d", "{name: east}", "duplicate name", "duplicate name"},
		{"d", "{name: east}", "duplicate name", "duplicate name"},
		{"e", "{name: east, server: 'https://e'}", "both", "both"},
		{"f", "{}", "neither", "neither"},
		{"g", "{name: west}", "unknown cluster", ""},
		{"h", "{server: 'https://w'}", "unknown cluster", ""},
		{"i", "{name: twin}", "ambiguous", ""},
		{"", "{name: east}", "no name", "no name"},
	}
	var apps []manifest.Object
	for _, c := range cases {
		apps = append(
			apps,
			manifest.Object{
				ID:     manifest.ID{Name: c.name},
				Fields: fields{"spec": fields{"destination": data(t, c.destination)}},
			},
		)
	}
	for _, known := range [][]Cluster{clusters, nil} {
		reasons := make([]string, len(apps))
		for _, rejection := range Validate(apps, known) {
			reasons[rejection.Index] = rejection.Reason.Text
		}
		for i, c := range cases {
			want := c.want
			if known == nil {
				want = c.wantOffline
			}
			if (reasons[i] == "") != (want == "") || !strings.Contains(reasons[i], want) {
				t.Errorf("%s with %d clusters: got %q, want %q", c.name, len(known), reasons[i], want)
			}
		}
	}
}
