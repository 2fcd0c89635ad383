package expand

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"fleetgen/internal/kube/manifest"
)

func template(name string) string {
	return ", template: {metadata: {name: '" + name +
		"'}, spec: {project: default, source: {repoURL: r, path: p}, destination: {server: 'https://oslo'}}}"
}

func names(expansion Expansion) string {
	var all []string
	for _, app := range expansion.Applications {
		all = append(all, app.Name)
	}
	return strings.Join(all, " ")
}

func numbered(key string, count int) string {
	elements := make([]string, count)
	for i := range elements {
		elements[i] = fmt.Sprintf("{%s: '%d'}", key, i)
	}
	return "{list: {elements: [" + strings.Join(elements, ", ") + "]}}"
}

func TestExpand(t *testing.T) {
	const two = "generators: [{list: {elements: [{a: q}, {a: p}]}}]"
	matrix := func(first, second string) string { return "{matrix: {generators: [" + first + ", " + second + "]}}" }
	options := testOptions(t, map[string]string{"overlays/dev/f": ""})
	for _, c := range []struct{ name, spec, want, err, warning string }{
		{name: "sorted by name", spec: two + template("{{a}}"), want: "p q"},
		{
			name: "union",
			spec: "generators: [{list: {elements: [{name: z}]}, clusters: {selector: {matchLabels: {env: prod}}}}, " +
				"{list: {elements: [{name: a}]}}]" + template("{{name}}"),
			want: "a oslo z",
		},
		{
			name: "one bad generator blocks the set",
			spec: "generators: [{list: {elements: [{a: p}]}}, {list: {elements: [{a: 1}]}}]" + template("{{a}}"),
			err:  "set.yaml:1: ApplicationSet set: generators[1].list: elements[0]: ",
		},
		{
			name: "the first bad row is named",
			spec: "goTemplate: true, " + two + template("{{fail .a}}"),
			err:  "generators[0].list: elements[0]: ",
		},
		{name: "duplicate names", spec: two + template("same"), err: `duplicate name "same" for 2 Applications`},
		{name: "no generators", spec: "generators: []" + template("a"), warning: "`generators` is empty"},
		{name: "no template", spec: two, err: "spec needs `template`"},
		{name: "misspelt field", spec: "gotemplate: true, " + two + template("{{a}}"), err: "did you mean `goTemplate`?"},
		{
			name: "unknown policy",
			spec: "syncPolicy: {applicationsSync: never}, " + two + template("{{a}}"),
			err:  `applicationsSync is "never"`,
		},
		{
			name:    "leftover",
			spec:    two + strings.Replace(template("{{a}}"), "path: p", "path: '{{b}}'", 1),
			want:    "p q",
			warning: "elements[0]: {{b}} is left in spec.source.path of q and 1 more",
		},
		{
			name:    "no value",
			spec:    "goTemplate: true, " + two + strings.Replace(template("{{.a}}"), "path: p", "path: '{{.b}}'", 1),
			want:    "p q",
			warning: "<no value> is left in spec.source.path",
		},
		{
			name:    "unstable function",
			spec:    "goTemplate: true, " + two + template("{{.a}}{{if now}}{{end}}"),
			want:    "p q",
			warning: "can differ between runs, since templates use now",
		},
		{
			name:    "unknown cluster",
			spec:    two + strings.Replace(template("{{a}}"), "oslo", "rome", 1),
			want:    "p q",
			warning: "elements[0]: Argo CD would withhold q and 1 more: unknown cluster",
		},
		{
			name: "unknown cluster in a set that reads the registry",
			spec: "generators: [{clusters: {}}]" + strings.Replace(template("{{nameNormalized}}"), "oslo", "rome", 1),
			err:  "Argo CD would withhold lima-1 and 3 more: unknown cluster",
		},
		{
			name: "two destinations",
			spec: two + strings.Replace(template("{{a}}"), "server:", "name: oslo, server:", 1),
			err:  "elements[0]: Application q: ",
		},
		{
			name: "a huge matrix",
			spec: "generators: [" + matrix(
				matrix(numbered("a", 100), numbered("b", 100)),
				matrix(numbered("c", 100), numbered("d", 100)),
			) + "]" + template("{{a}}"),
			err: "generators[0].matrix: too many Applications",
		},
		{
			name: "single braces",
			spec: "generators: [{list: {elements: [{cluster: prod-us-east}, {cluster: prod-eu-west}]}}]" +
				template("payment-api-{cluster}"),
			want:    "payment-api-prod-eu-west payment-api-prod-us-east",
			warning: "write `{{cluster}}` for `{cluster}`",
		},
		{
			name:    "single braces with Go templates",
			spec:    "goTemplate: true, generators: [{git: {REPO, directories: [{path: overlays/*}]}}]" + template("{path[1]}"),
			want:    "dev",
			warning: "`{{index .path.segments 1}}` for `{path[1]}`",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := Sets(t.Context(), []Set{readSet(t, "set", c.spec)}, options)
			if names(got) != c.want || (err == nil) != (c.err == "") {
				t.Fatalf("got %q and %v, want %q", names(got), err, c.want)
			}
			if err != nil {
				expect(t, "error", err.Error(), c.err)
			} else {
				expect(t, "warning", got.Warnings.Error(), c.warning)
			}
		})
	}
}

func TestTutorialSpellingWarnsOnce(t *testing.T) {
	spec := "syncPolicy: {automated: {prune: true}}, generators: [{matrix: {generators: [" +
		"{git: {REPO, directories: [{path: overlays/*}]}}, " +
		"{cluster: {selector: {matchLabels: {env: prod}}}}]}}]" + template(
		"{path.basename}-{metadata.labels.env}",
	)
	set := readSet(t, "set", spec)
	got, err := Sets(t.Context(), []Set{set}, testOptions(t, map[string]string{"overlays/a/f": "", "overlays/b/f": ""}))
	if err != nil || names(got) != "a-prod b-prod" || len(got.Warnings) != 1 {
		t.Fatalf("got %q, %v and the warnings %v", names(got), err, got.Warnings)
	}
	parts := []string{"`{{metadata.labels.env}}`", "`clusters:`", "`spec.template.spec.syncPolicy.automated`"}
	for _, part := range parts {
		expect(t, "warning", got.Warnings.Error(), part)
	}
	if manifest.At(got.Applications[1].Fields, "spec", "syncPolicy", "automated", "prune") != true {
		t.Errorf("not automated: %v", got.Applications[1].Fields)
	}
	if !manifest.Equal(set.Fields, readSet(t, "set", spec).Fields) {
		t.Error("the set was changed")
	}
}

func TestSeveralSets(t *testing.T) {
	spec := "generators: [" + numbered("a", 1) + "]" + template("app-{{a}}")
	one, other := readSet(t, "one", spec), readSet(t, "other", spec)
	_, err := Sets(t.Context(), []Set{one, other}, Options{})
	expect(t, "error", fmt.Sprint(err), `duplicate name "app-0": ApplicationSet one (one.yaml:1)`)
	_, err = Sets(t.Context(), []Set{one, one}, Options{})
	expect(t, "error", fmt.Sprint(err), "declared twice")

	as[object](other.Fields["metadata"])["namespace"] = "team"
	if got, err := Sets(
		t.Context(),
		[]Set{other, one},
		Options{},
	); err != nil || names(got) != "app-0 app-0" ||
		got.Applications[1].Namespace != "team" {
		t.Errorf("in two namespaces: got %v and %v", got, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Sets(ctx, []Set{one}, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func TestPolicies(t *testing.T) {
	for policy, want := range map[string][2]bool{
		"null": {true, true}, "sync": {true, true},
		"create-only": {}, "create-update": {true, false}, "create-delete": {false, true},
	} {
		got, err := Sets(
			t.Context(),
			[]Set{readSet(t, "set", "generators: [], syncPolicy: {applicationsSync: "+policy+"}"+template("a"))},
			Options{},
		)
		check(t, err)
		if info := got.Sets[0]; [2]bool{info.AllowsUpdate, info.AllowsDelete} != want {
			t.Errorf("%s: got %+v", policy, info)
		}
	}
}

func TestNothingWithoutARegistryIsAnError(t *testing.T) {
	_, err := Sets(
		t.Context(),
		[]Set{readSet(t, "set", "generators: [{clusters: {selector: {matchLabels: {a: b}}}}]"+template("{{name}}"))},
		Options{},
	)
	expect(t, "error", fmt.Sprint(err), "nothing without a cluster registry")
}

func TestRowsThatAreSelectedAwayCount(t *testing.T) {
	second := strings.Replace(
		strings.TrimSuffix(numbered("b", 30), "}"),
		"'0'",
		"'{{a}}'",
		1,
	) + ", selector: {matchLabels: {b: none}}}"
	set := readSet(t, "set", "generators: [{matrix: {generators: ["+numbered("a", 30)+", "+second+"]}}]"+template("a"))
	_, err := Sets(t.Context(), []Set{set}, Options{MaxApplications: 30})
	expect(t, "error", fmt.Sprint(err), "more rows than the limit of 600")
}

func FuzzExpand(f *testing.F) {
	for _, seed := range []string{
		"generators: [{cluster: null}], syncPolicy: {automated: {}}",
		"goTemplate: true, generators: [{matrix: {generators: [{list: {elements: [{name: {b: 1}}]}}, " +
			"{clusters: {values: {a: '{{.name}}'}}}]}}]",
		"generators: [{matrix: {generators: [{clusters: {}}, {merge: {mergeKeys: [a], generators: [" +
			"{list: {elementsYaml: '[{a: 1}]'}}, {list: {}}]}}]}}]",
		"generators: [{git: {repoURL: '" + repoURL +
			"', files: [{path: 'a/*'}]}, selector: {matchExpressions: [{key: name, operator: Exists}]}}]",
	} {
		f.Add(seed + template("{{`a`}}{name}"))
	}
	options := testOptions(f, map[string]string{"a/f": "name: b"})
	options.MaxApplications = 100
	f.Fuzz(func(t *testing.T, spec string) {
		documents, _ := manifest.ReadDocuments([]byte("{metadata: {name: set}, spec: {" + spec + "}}"))
		for _, document := range documents {
			got, err := Sets(t.Context(), []Set{{Fields: as[object](document.Value)}}, options)
			if err != nil && len(got.Applications) > 0 || err == nil && len(got.Applications)+len(got.Warnings) == 0 {
				t.Errorf("got %v and %v: a partial result, or an empty one in silence", got, err)
			}
		}
	})
}

func FuzzFirstDocument(f *testing.F) {
	f.Add("# c\n--- a\n...\n%x\n---\nb")
	f.Fuzz(func(t *testing.T, text string) {
		first, more := manifest.CutFirstDocument([]byte(text))
		if _, still := manifest.CutFirstDocument(
			first,
		); still || !strings.HasPrefix(text, string(first)) ||
			more != (len(first) < len(text)) {
			t.Errorf("got %q and %t", first, more)
		}
	})
}

func BenchmarkMatrix(b *testing.B) {
	for _, clusters := range []int{30, 300} {
		files := map[string]string{}
		for i := range 50 {
			files[fmt.Sprintf("apps/app-%d/f", i)] = ""
		}
		options := testOptions(b, files)
		options.Clusters = nil
		for i := range clusters {
			options.Clusters = append(
				options.Clusters,
				Cluster{Name: fmt.Sprint("c", i), Server: fmt.Sprint("https://c", i), Labels: map[string]string{"a": "b"}},
			)
		}
		set := readSet(
			b,
			"set",
			"goTemplate: true, generators: [{matrix: {generators: [{clusters: {selector: {matchLabels: {a: b}}}}, "+
				"{git: {REPO, directories: [{path: apps/*}]}}]}}]"+
				strings.Replace(template("{{.name}}-{{.path.basename}}"), "https://oslo", "{{.server}}", 1),
		)
		b.Run(fmt.Sprint(clusters*50), func(b *testing.B) {
			for b.Loop() {
				if got, err := Sets(b.Context(), []Set{set}, options); len(got.Applications) != clusters*50 {
					b.Fatal(len(got.Applications), err)
				}
			}
		})
	}
}
