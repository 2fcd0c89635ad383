package templates_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"fleetgen/internal/testenv"
)

// valuesLayer is a values file. With inline set, Pkl gets that expression in place of the file.
type valuesLayer struct{ file, inline string }

const echoDefaults = "a: {a: 1, b: {c: kept}}\nb: [1]\nc: text\nlimits: {cpu: 1, memory: 2}\n"

// agreeWithHelm checks, for each stack of layers, that a chart sees the same values
// from the merged result as from one -f flag for each layer.
func agreeWithHelm(t *testing.T, stacks map[string][]valuesLayer) {
	t.Helper()
	files := map[string]string{
		"chart/Chart.yaml":          "apiVersion: v2\nname: echo\nversion: 1.0.0\n",
		"chart/values.yaml":         echoDefaults,
		"chart/templates/echo.yaml": "values: {{ .Values | toJson | b64enc }}\n",
	}
	var module strings.Builder
	module.WriteString(
		"import \"templates/internal/values.pkl\"\nimport \"templates/internal/yaml.pkl\"\noutput { files {\n",
	)
	flags := map[string][]string{}
	for name, stack := range stacks {
		var elements []string
		for i, layer := range stack {
			path := fmt.Sprintf("%s.%d.yaml", strings.ReplaceAll(name, " ", "-"), i)
			files[path] = layer.file
			flags[name] = append(flags[name], "-f", path)
			elements = append(elements, cmp.Or(layer.inline, fmt.Sprintf("read(%q)", path)))
		}
		fmt.Fprintf(
			&module,
			"[%q] { text = yaml.document(values.fields(new Listing {\n%s\n}, %[1]q, module, (it) -> it.sorted)) }\n",
			name,
			strings.Join(elements, "\n"),
		)
	}
	files["merge.pkl"] = module.String() + "} }\n"
	p := newProject(t, files)
	rendered := p.render("merge.pkl")
	for name := range stacks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			merged := filepath.Join(t.TempDir(), "merged.yaml")
			if err := os.WriteFile(merged, valuesForHelm(t, rendered[name]), 0o600); err != nil {
				t.Fatal(err)
			}
			if got, want := echo(t, p.dir, "-f", merged), echo(t, p.dir, flags[name]...); got != want {
				t.Errorf("layers %q\nmerged: %s\nwith -f: %s", stacks[name], got, want)
			}
		})
	}
}

// valuesForHelm is the file that Argo CD would hand to Helm for these fields of a source.
func valuesForHelm(t *testing.T, fields string) []byte {
	t.Helper()
	var source struct {
		Values       string          `json:"values"`
		ValuesObject json.RawMessage `json:"valuesObject"`
	}
	if err := yaml.UnmarshalStrict([]byte(fields), &source); err != nil {
		t.Fatalf("%v in\n%s", err, fields)
	}
	if source.ValuesObject == nil {
		return []byte(source.Values)
	}
	text, err := yaml.JSONToYAML(source.ValuesObject)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// echo returns the values that the chart in dir sees, as JSON.
func echo(t *testing.T, dir string, flags ...string) string {
	t.Helper()
	cmd := exec.CommandContext(
		t.Context(),
		testenv.Program(t, "helm"),
		append([]string{"template", "echo", "./chart"}, flags...)...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("helm %v: %v\n%s", flags, err, &stderr)
	}
	var printed struct {
		Values []byte `json:"values"`
	}
	if err := yaml.Unmarshal(output, &printed); err != nil || len(printed.Values) == 0 {
		t.Fatalf("helm printed no values: %v\n%s", err, output)
	}
	return string(printed.Values)
}

func valuesFiles(texts ...string) []valuesLayer {
	layers := make([]valuesLayer, len(texts))
	for i, text := range texts {
		layers[i].file = text
	}
	return layers
}

// awkwardWords are unquoted scalars that YAML readers disagree on.
const awkwardWords = `
	0644 0o17 0O17 08 09.5 -0644 0X1F 0x_1f -0x1F +0x1F 0x 0xg 0b101 0B1 -0b1 0b-1 0b2 1e3 1E3 1e+3 1e-7
	1.5e30 1e1_0 12e4567
	1_000 1__0 1_ _1 -_1 +1 +.5 .5 .5_0 ._5 5. 1.0 1.10 -0 00 0.1 1.2.3 5242880 9007199254740993
	9223372036854775807 -9223372036854775808
	y Y yes Yes YES yEs n N no No NO on On ON off Off OFF true True TRUE tRUE false False FALSE no-op
	on.call ~ null Null NULL nULL
	2024-01-02 2024-1-2 2024-01-02T03:04:05Z 12:30 1:2:3.5 << <<x = .iNf .info -.nan 500m 128Mi
	--port=80 http://a.example.com:80/1`

func TestValuesAreWhatHelmReads(t *testing.T) {
	var words strings.Builder
	for i, word := range strings.Fields(awkwardWords) {
		fmt.Fprintf(
			&words,
			"w%d:\n- %[2]s\n- '%[2]s'\n- \"%[2]s\"\n- [%[2]s, a %[2]s, %[2]s a] # %[2]s\n- |-\n  %[2]s\n- >\n  %[2]s\n  %[2]s\n"+
				"- !!str %[2]s\n- &w%[1]d %[2]s\n- *w%[1]d\n- k:\n    %[2]s\n- \"a\n  %[2]s\n  b\"\n- {\"k\":%[2]s}\n",
			i,
			word,
		)
	}
	agreeWithHelm(t, map[string][]valuesLayer{
		"scalars": valuesFiles(words.String()),
		"keys": valuesFiles(
			"on: a\nNO: b\n'no': c\n1: d\n0x10: e\n0644: f\n1.5: g\n2.0: h\ndefault: {default: 1}\noutput: {text: 2}\n" +
				"'<<': {a: 1}\n2024-01-02: i\n'': j\n",
		),
		"anchors": valuesFiles(
			"p: &p {a: 1, m: {p: 1}}\nq: &q {a: 2, b: 2, m: {q: 1}}\nafter: {<<: *p, a: 3, m: {r: 1}}\n" +
				"before: {a: 3, z: 1, <<: *p}\n" +
				"list: &l\n  <<: [*p, *q]\nchained:\n  <<: *l\nliteral:\n  <<: {a: 1}\nmany: [" + strings.Repeat(
				"*p, ",
				80,
			) + "]\n",
		),
		"documents": valuesFiles(
			"a: {x: 1}\n",
			"---\na: null\nd: {x: 1}\n--- # next\na: {z: 2}\nd: {z: 2}\n...\n---\n",
		),
		"windows":       valuesFiles("\ufeffmode: 0644\r\ntext: |\r\n  one\r\n  two\r\n"),
		"tabs":          valuesFiles("a:\t1\nb: \t'x'\t# c\nc:\t\n  d:\t[1,\t2]\ne: |\t\n  all:\n  \tmake\n"),
		"nothing":       valuesFiles("a: {a: 2}\n", "", "# a: 1\n", "---\n", "null\n", "{}"),
		"unended block": valuesFiles("text: |\n  one"),
		"flow": valuesFiles(
			"d: {a:, b: , c, \"d\":, e:1}\ne: [a:, 'b:]', c !d]\nf: x:, y:]\ng: 'say !!str 1, !x'\n",
		),
		"wide characters": valuesFiles(
			"text: " + strings.Repeat("😀", 1500) + "\nother: x" + strings.Repeat("😀", 1500) + "\n",
		),
		"merge rules": valuesFiles(
			"args: [--a]\nimage: {repository: r}\nd: 1\ne: null\nf: {x: 1}\ng: {x: 1}\nh: {x: 1}\ni: [1]\n",
			"args: [--b]\nimage: {tag: t}\nd: {x: 1}\ne: {x: 1}\nf: 1\ng: null\nh: {}\ni: []\n",
		),
		"inline": {
			{file: "args: [--a]\nnone: [1]\n"},
			{
				inline: `new { args { "--b" }; none = new Listing {}; empty {}; limits { cpu = null }; ` +
					`["default"] = true; output = List(null); size = 128.mib }`,
				file: "{args: [--b], none: [], empty: {}, limits: {cpu: null}, default: true, output: [null], size: 128Mi}",
			},
		},
	})
}
