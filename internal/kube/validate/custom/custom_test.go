package custom

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(text string) manifest.Object { return must(manifest.Parse([]byte(text)))[0] }

func load(name string) []manifest.Object {
	return must(manifest.Parse(must(os.ReadFile(filepath.Join("testdata", name)))))
}

// imported takes the test's CRDs through the stored format, so that every verdict also shows that it loses nothing.
func imported(t *testing.T) map[string]*Definition {
	byKind := map[string]*Definition{}
	templates := t.TempDir()
	for _, crd := range load("crds.yaml") {
		group, kind, _ := Defines(crd)
		store(t, templates, crd)
		byKind[kind] = must(new(Definitions).Imported(templates, group, kind))
	}
	return byKind
}

func store(t *testing.T, templates string, crd manifest.Object) (schema, types string) {
	group, kind, _ := Defines(crd)
	schema = StoredPath(templates, group, kind)
	types = filepath.Join(filepath.Dir(schema), kind+".pkl")
	module := fmt.Sprintf("// sha256:ab\n\nclass X {\n  apiVersion: \"v\"\n  kind: %q\n}\n", kind)
	write(t, types, module)
	write(t, schema, string(Stored(crd.Fields["spec"], map[string][]byte{kind + ".pkl": []byte(module)})))
	return schema, types
}

func write(t *testing.T, path, text string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func TestMessages(t *testing.T) {
	definitions := imported(t)
	for _, test := range [][3]string{
		{"Scalar", "description: ab, count: 2.0, small: 2147483648", ""},
		{"Scalar", "description: ab, small: 1.5", "spec.small must be of type integer"},
		{"Scalar", "", "spec.description is required"},
		{"Scalar", "description: ab, mode: hunter2", `spec.mode must be one of "fast", "safe"`},
		{"Scalar", "description: ab, since: hunter2", "spec.since must be of type date-time"},
		{"Scalar", "description: ab, code: hunter2", "spec.code must match '^[a-z]+-[0-9]$'"},
		{"Scalar", "description: ab, count: 0", "spec.count must be greater than or equal to 1"},
		{"Shape", "ports: [{port: 1, nme: a}]",
			"spec.ports[0].nme is not in the CRD, so the server drops it or refuses the object Did you mean `name`?"},
		{"Shape", "ports: [{port: 1}, {port: 1, protocol: TCP}]", "spec.ports[1] repeats an earlier entry, or its key"},
		{"Shape", "limits: {a.b/c: {max: hunter2}}", `spec.limits["a.b/c"].max must be of type integer`},
		{"Shape", "template: {apiVersion: v1}", "spec.template.kind is required"},
		{"Shape", "source: {git: a, image: b}",
			"spec.source must validate one and only one schema (oneOf). Found 2 valid alternatives"},
		{"Rule", "low: 11, x-size: 1", "spec.low breaks a rule of its CRD: self.low <= self.high"},
		{"Rule", "low: 1", `spec breaks a rule of its CRD: needs "url"`},
		{"Rule", "low: 1, x-size: 1, password: hunter2", "spec breaks a rule of its CRD: too short: " + secret.Hidden},
		{"Rule", "x-size: 1", "spec breaks a rule of its CRD: no such key: low evaluating rule: self.low <= self.high"},
	} {
		object := parse(fmt.Sprintf("{apiVersion: example.com/v1, kind: %s, metadata: {name: a}, spec: {%s}}",
			test[0], test[1]))
		var lines []string
		for _, found := range must(definitions[test[0]].SchemaFor(object)).Validate(t.Context(), object) {
			lines = append(lines, strings.TrimSpace(fmt.Sprint(found.Field, " ", found.Message, " ", found.Remedy)))
		}
		if got := strings.Join(lines, "\n"); got != test[2] {
			t.Errorf("%s:\n got %s\nwant %s", test[1], got, test[2])
		}
	}
}

func TestDefaultedLeavesTheObjectAlone(t *testing.T) {
	object := parse("{apiVersion: example.com/v1, kind: Rule, metadata: {name: a}, other: 1}")
	got := must(imported(t)["Rule"].SchemaFor(object)).Defaulted(object)
	if manifest.At(got, "spec", "high") != int64(1) || got["other"] != nil {
		t.Errorf("got %v", got)
	}
	if object.Fields["spec"] != nil || object.Fields["other"] == nil {
		t.Errorf("the object became %v", object.Fields)
	}
}

func TestEqualCRDsShareOneSchema(t *testing.T) {
	var all Definitions
	schema := func() *Schema {
		return must(all.Of(load("crds.yaml")[0].Fields["spec"]).SchemaFor(load("objects.yaml")[0]))
	}
	if first, second := schema(), schema(); first != second {
		t.Error("compiled twice")
	}
}

func TestUnusableCRDs(t *testing.T) {
	object := parse("{apiVersion: example.com/v1, kind: X}")
	within := func(property string) string {
		return "{name: v1, served: true, schema: {openAPIV3Schema: {type: object, properties: {a: " + property + "}}}}"
	}
	for version, want := range map[string]string{
		"{name: v1, served: false}":              ErrUnserved.Error(),
		"{name: v2, served: true}":               ErrUnserved.Error(),
		"{name: v1, served: true}":               "has no schema",
		within("{}"):                             "properties[a].type: Required",
		within("{type: 1}"):                      "cannot unmarshal",
		within("{type: array}"):                  "items: Required",
		within("{type: string, pattern: '(?='}"): "regular expression",
		within("{$ref: other}"):                  "not supported",
		within("{type: string, x-kubernetes-validations: [{rule: self.b}]}"): "properties[a].x-kubernetes-validations: comp",
	} {
		crd := parse("{apiVersion: v1, kind: X, spec: {versions: [" + version + "]}}")
		if _, err := new(Definitions).Of(crd.Fields["spec"]).SchemaFor(object); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", version, err)
		}
	}
}

func TestImported(t *testing.T) {
	templates := t.TempDir()
	crd := load("crds.yaml")[0]
	schema, types := store(t, templates, crd)
	stored := string(must(os.ReadFile(schema)))
	module := string(must(os.ReadFile(types)))
	if strings.Contains(stored, "Prose") {
		t.Errorf("prose was stored:\n%s", stored)
	}
	const absent = "absent"
	for _, test := range []struct{ name, schema, types, want string }{
		{"as written", stored, module, "found"},
		{"CRLF", strings.ReplaceAll(stored, "\n", "\r\n"), strings.ReplaceAll(module, "\n", "\r\n"), "found"},
		{"edited types", stored, module + "// mine\n", "found"},
		{"types alone", absent, module, ErrTypesOnly.Error()},
		{"newer types", stored, strings.Replace(module, ":ab", ":cd", 1), ErrTypesOnly.Error()},
		{"deleted types", stored, absent, "not imported"},
		{"newer format", strings.Replace(stored, "format: 1", "format: 2", 1), module, "has format 2"},
		{"empty", "", module, "is not a schema"},
		{"no YAML", "a: [", module, "Scalar.schema:"},
	} {
		for path, text := range map[string]string{schema: test.schema, types: test.types} {
			write(t, path, text)
			if text == absent {
				must(0, os.Remove(path))
			}
		}
		got := "not imported"
		if definition, err := new(Definitions).Imported(templates, "example.com", "Scalar"); err != nil {
			got = err.Error()
		} else if definition != nil {
			got = "found"
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s: got %s", test.name, got)
		}
	}
}
