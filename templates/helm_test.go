package templates_test

import (
	"regexp"
	"strings"
	"testing"
)

const widgetComponent = amendsTemplate + `helm { namespacePrefix = "team-"; charts {
  ["acme/widget"] { repoURL = "https://git.example.com/charts.git"; path = "widget" }
  ["cache"] { repoURL = "registry.example.com/charts"; chart = "cache"; version = "1.0.0" }
} }`

func inCharts(entry string) string { return "helm { charts { " + entry + " } }" }

func TestHelmChartLocations(t *testing.T) {
	longest := strings.Repeat("r", 53)
	leaf := inCharts(
		`["artifact"] { repoURL = "oci://registry.example.com/charts/x"; path = "."; version = "v2"; ` +
			`releaseName = "` + longest + `" }`,
	)
	got := oneLeaf(t, widgetComponent, leaf).render(leafModule)["_argocd/c1/shop-dev-c1.yaml"]
	got = strings.NewReplacer("'", "", " ", "", "\n", " ").Replace(got)
	want := "-repoURL:https://git.example.com/charts.git path:widget targetRevision:HEAD helm: releaseName:widget " +
		"-repoURL:registry.example.com/charts chart:cache targetRevision:1.0.0 helm: releaseName:cache " +
		"-repoURL:oci://registry.example.com/charts/x path:. targetRevision:v2 helm: releaseName:" + longest
	if !strings.Contains(got, want) {
		t.Errorf("want %s\ngot %s", want, got)
	}
}

func TestDeepestValuesFitPklsStack(t *testing.T) {
	const depth = 32
	inline := "new { " + strings.Repeat("a { ", depth-1) + "c = 2" + strings.Repeat(" }", depth)
	rendered := newProject(t, map[string]string{
		"fleet/fleet.pkl":             widgetComponent,
		leafModule:                    amendsParent + inCharts(`["cache"] { values { read("v.yaml"); `+inline+` } }`),
		"fleet/" + leafDir + "v.yaml": strings.Repeat("{a: ", depth-1) + "{b: 1}" + strings.Repeat("}", depth-1),
	}).render(leafModule)["_argocd/c1/shop-dev-c1.yaml"]
	if !regexp.MustCompile(`\n {70}b: 1\n {70}c: 2\n`).MatchString(rendered) {
		t.Errorf("the innermost map was not merged:\n%s", rendered)
	}
}

func TestHelmRefusals(t *testing.T) {
	inline := func(element string) string { return inCharts(`["cache"] { values { ` + element + ` } }`) }
	cases := map[string]struct {
		// Without a body, the leaf reads the file as values.
		body, file, want string
		noLine           bool
	}{
		"unknown chart": {
			body: inCharts(`["cach"] { version = "2" }`),
			want: "no chart `cach` to override; did you mean `cache`?\nThe component has acme/widget, cache.",
		},
		"half a chart name": {body: inCharts(`["widget"] { version = "2" }`), want: "did you mean `acme/widget`?"},
		"no repository":     {body: inCharts(`["db"] { path = "db" }`), want: "chart `db`: repoURL is missing"},
		"path and chart":    {body: inCharts(`["cache"] { path = "x" }`), want: "both `path` and `chart`"},
		"no path or chart":  {body: inCharts(`["cache"] { chart = null }`), want: "neither `path` nor `chart`"},
		"no version":        {body: inCharts(`["cache"] { version = null }`), want: "version is missing"},
		"artifact and chart": {
			body: inCharts(`["cache"] { repoURL = "oci://registry.example.com/c" }`),
			want: "takes `path`, not `chart`",
		},
		"chart over SSH": {
			body: inCharts(`["cache"] { repoURL = "git@git.example.com:charts.git" }`),
			want: "a git repoURL takes `path`",
		},
		"path that climbs": {
			body: inCharts(`["acme/widget"] { path = "../widget" }`),
			want: "the chart's path `../widget` is not a path inside",
		},
		"space in a version":  {body: inCharts(`["cache"] { version = "1.0.0 " }`), want: "contain white space"},
		"file name as values": {body: inline(`"v.yaml"`), want: "values are files or objects, not text"},
		"prefix":              {body: `helm { namespacePrefix = "team" }`, want: "`team` must end in `-`"},
		"capital in a prefix": {body: `helm { namespacePrefix = "Team-" }`, want: "cannot start a namespace"},
		"namespace":           {body: `helm { namespace = "a.b" }`, want: "`a.b` is not a valid namespace"},
		"long namespace": {
			body:   `helm { namespacePrefix = "a".repeat(60) + "-" }`,
			want:   "-dev`, which is not a valid namespace",
			noLine: true,
		},
		"long release": {
			body: inCharts(`["cache"] { releaseName = "r".repeat(54) }`),
			want: "has 54 characters, and Helm allows 53",
		},
		"invalid release": {
			body: inCharts(`["cache"] { releaseName = "a_b" }`),
			want: "`a_b` is not a valid release name",
		},
		"invalid key": {body: inCharts(`["x/DB"] { repoURL = "r"; path = "p" }`), want: "set `releaseName`"},
		"shared release": {
			body: inCharts(`["cache"] { releaseName = "widget" }`),
			want: "`acme/widget` and `cache` have the same release name",
		},
		"shared by the first": {
			body: inCharts(`["acme/widget"] { releaseName = "cache" }`),
			want: "have the same release name",
		},
		"inline list":         {body: inline(`new { "a" }`), want: "values must have named fields"},
		"inline mixture":      {body: inline(`new { a { "b"; c = 1 } }`), want: "values.a mixes"},
		"inline duration":     {body: inline(`new { a = 5.s }`), want: "values.a is 5.s"},
		"inline file":         {body: inline(`new { a = read("v.yaml") }`), want: "read(...).text"},
		"list file":           {file: "- a\n", want: "`c1/v.yaml` is not a mapping"},
		"text file":           {file: "a: 1\n---\ntext\n", want: "`c1/v.yaml` is not a mapping"},
		"syntax":              {file: "a: 1\nb: [2\n", want: "`c1/v.yaml` cannot be read as YAML, from line 2"},
		"tab after a list":    {file: "a: [\n 1,\n 2,\n 3\n ]\nb:\n\tc: 1\nd: 1\n", want: "from line 7"},
		"first line":          {file: "a: b: c", want: "from line 1"},
		"duplicate key":       {file: "m:\n  a: 1\n  b: 1\n  a:\n    c: 2\n", want: "duplicate key, `a`, on line 4"},
		"keys that coincide":  {file: "on: 1\nyes: 2\n", want: "two keys as `true`"},
		"null key":            {file: "~: 1\n", want: "`c1/v.yaml` "},
		"long float key":      {file: "1.23456789: 1\n", want: "that is not text"},
		"huge number":         {file: "a: 18446744073709551615\n", want: "cannot be kept exactly"},
		"huge hex number":     {file: "a: 0xFFFFFFFFFFFFFFFF\n", want: "cannot be kept exactly"},
		"infinity":            {file: "a: .inf\n", want: "a number that Helm rejects"},
		"tag":                 {file: "a: !!binary aGk=\n", want: "has the tag `!!binary`"},
		"merged scalar":       {file: "<<: 1\n", want: "merges something other than mappings"},
		"alias in its anchor": {file: "a: &a {b: *a}\n", want: "`c1/v.yaml` nests more than 32 levels"},
		"alias bomb":          {file: "a: &a [*a, *a, *a]\n", want: "has aliases that expand to more than 8 MiB"},
		"deep nesting":        {file: "a: " + strings.Repeat("[", 9000) + strings.Repeat("]", 9000), want: "`c1/v.yaml` "},
		"tabs of two kinds":   {file: "a:\t'x\ty'\n", want: "tabs both inside values and between them"},
		"tab after a dash":    {file: "a:\n-\tx\n", want: "from line 2"},
		"inline spellings":    {body: inline(`new { a { b = 1; ["b"] = 2 } }`), want: "values.a has both `b` and"},
		"inline default":      {body: inline(`new { a { default { b = 1 } } }`), want: "values.a has a bare `default`"},
		"UTF-16":              {file: "\xff\xfea\x00", want: "`c1/v.yaml` is not UTF-8"},
		"Latin-1":             {file: "a: caf\xe9\n", want: "`c1/v.yaml` is not UTF-8"},
		"line separator":      {file: "a: b\u2028c\n", want: "YAML readers disagree"},
	}
	userFrame := regexp.MustCompile(`(?m)^(?:│ )?at .*/fleet/(.*fleet\.pkl, line \d+)\)`)
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if c.body == "" {
				c.body = inline(`read("v.yaml")`)
			}
			files := map[string]string{
				"fleet/fleet.pkl":             widgetComponent,
				leafModule:                    amendsParent + c.body,
				"fleet/" + leafDir + "v.yaml": c.file,
			}
			report := newProject(t, files).refusal("-m", "out", leafModule)
			message, _, _ := strings.Cut(report, "\n\n")
			if !strings.Contains(message, c.want) {
				t.Errorf("want %q; got:\n%s", c.want, message)
			}
			if frame := userFrame.FindStringSubmatch(
				report,
			); !c.noLine &&
				(frame == nil || frame[1] != leafDir+"fleet.pkl, line 2") {
				t.Errorf("want line 2 of the leaf; got %q for:\n%s", frame, message)
			}
		})
	}
}

func TestValuesThatArgoCDCannotConvertBecomeText(t *testing.T) {
	for member, want := range map[string]string{
		`a = "x\u{7F}"`:    `a: "x\u007f"`,
		`a { "x\u{85}" }`:  `- "x\u0085"`,
		`["\u{FFFF}"] = 1`: `"\uffff": 1`,
	} {
		leaf := inCharts(`["cache"] { values { new { ` + member + ` } } }`)
		got := oneLeaf(t, widgetComponent, leaf).render(leafModule)["_argocd/c1/shop-dev-c1.yaml"]
		if !strings.Contains(got, "values: |") || !strings.Contains(got, want) {
			t.Errorf("%s gives\n%s", member, got)
		}
	}
}
