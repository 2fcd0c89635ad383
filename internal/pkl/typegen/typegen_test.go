package typegen

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
)

// widget is the input for one kind, whose properties are given in YAML.
func widget(t *testing.T, properties string) Input {
	t.Helper()
	schema := parse[*Schema](t, "{type: object, properties: {"+properties+"}}")
	return Input{
		Kinds: []Kind{{Module: "shop", APIVersion: "example.com/v1", Kind: "Widget", Schema: schema}},
		Base:  "k8s/base.pkl",
	}
}

func shopModule(t *testing.T, input Input) string {
	t.Helper()
	output, err := Generate(input)
	if err != nil {
		t.Fatal(err)
	}
	return string(output.Files["shop.pkl"])
}

func TestTypes(t *testing.T) {
	for properties, want := range map[string]string{
		"a: {type: string, enum: [p, q, p, null]}":                      `a: ("p" | "q")?`,
		"a: {type: string, format: byte}":                               "a: base.Base64?",
		"a: {type: integer, format: int32, enum: [1, 2]}":               "a: Int32(this == 1 || this == 2)?",
		"a: {x-kubernetes-int-or-string: true}":                         "a: base.IntOrString?",
		"a: {type: array, items: {type: number, nullable: true}}":       "a: Listing<Number?>?",
		"a: {type: object, additionalProperties: {type: boolean}}":      "a: Mapping<String, Boolean>?",
		"a: {type: object, additionalProperties: true}":                 "a: base.JsonObject?",
		"a: {type: object, properties: {'b`': {}}}":                     "a: base.JsonObject?",
		"a: {properties: {b: {}}, additionalProperties: false}":         "a: WidgetA?",
		"a: {properties: {c: {}}}, b: {properties: {c: {}}}":            "b: WidgetA?",
		"a-b: {properties: {c: {}}}, aB: {properties: {d: {}}}":         "aB: WidgetAB2?",
		"class: {type: string}":                                         "`class`: String?",
		"a: {required: [b], properties: {b: {type: string}}}":           `b: String?(this != null || base.missing("b"))`,
		"a: {required: [b], properties: {b: {default: 1}}}":             "b: base.Json?",
		"status: {type: string}, metadata: {type: object}":              "kind: \"Widget\"\n}",
		"a: {type: object, x-kubernetes-preserve-unknown-fields: true}": "a: base.JsonObject?",
	} {
		if got := shopModule(t, widget(t, properties)); !strings.Contains(got, "\n"+want+"\n") {
			t.Errorf("%s: want %s in\n%s", properties, want, got)
		}
	}
}

func TestDescriptionsAreWrittenOnlyOnRequest(t *testing.T) {
	input := widget(t, `a: {description: "One.\nTwo."}`)
	for _, input.Docs = range []bool{false, true} {
		if got := shopModule(t, input); strings.Contains(got, "/// One.\n/// Two.\n") != input.Docs {
			t.Errorf("Docs is %t:\n%s", input.Docs, got)
		}
	}
}

func TestRefusalsNameTheField(t *testing.T) {
	for properties, want := range map[string]string{
		"a: {properties: {b: {type: text}}}": `Widget: a: b: "text" is not an OpenAPI type`,
		"a: {$ref: gone}":                    "Widget: a: the reference gone leads nowhere",
		"'a`': {}":                           "cannot be written in Pkl",
	} {
		if _, err := Generate(widget(t, properties)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", properties, err, want)
		}
	}
}

func TestPklAcceptsAwkwardNames(t *testing.T) {
	pkl, dir := testenv.Program(t, "pkl"), t.TempDir()
	module := shopModule(t, widget(t, `spec: {required: [base], properties: {
		base: {type: string, enum: ['\(a) "b"']}, if: {type: boolean}, 2nd-try: {type: integer}}}`))
	files, err := Format(t.Context(), pkl, map[string][]byte{"shop.pkl": []byte(module)})
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "shop.pkl"), files["shop.pkl"], 0o644)
	}
	if err == nil {
		err = os.CopyFS(filepath.Join(dir, "k8s"), os.DirFS(filepath.Join(testenv.Root(), "templates", "k8s")))
	}
	if err != nil {
		t.Fatal(err)
	}
	eval := func(spec string) ([]byte, error) {
		expression := "new JsonRenderer {}.renderValue(new Widget { spec { " + spec + " } }.spec)"
		return exec.CommandContext(t.Context(), pkl, "eval", "-x", expression, filepath.Join(dir, "shop.pkl")).
			CombinedOutput()
	}
	output, err := eval(`base = #"\(a) "b""#; ` + "`if` = true; `2nd-try` = 2")
	var got map[string]any
	want := map[string]any{"base": `\(a) "b"`, "if": true, "2nd-try": 2.0}
	if err != nil || json.Unmarshal(output, &got) != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%v\n%s", err, output)
	}
	if output, err := eval(
		"`if` = true",
	); err == nil ||
		!strings.Contains(string(output), "missing required field `base`") {
		t.Errorf("%v\n%s", err, output)
	}
}
