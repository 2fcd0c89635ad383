package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestReadDocuments(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("a: é\r\n")
	for _, c := range []struct{ name, text, want string }{
		{"nothing", "# only\n---\n---\nnull\n", ""},
		{"markers", "# c\n---\na: 1\n--- # c\n\nb: no\n...\nc: 3\n---", `3 {"a":1} 6 {"b":false} 8 {"c":3}`},
		{"content after a marker", "--- {a: 1}\n--- |\n  x\n", `1 {"a":1} 2 "x\n"`},
		{"a marker within text", "a: |\n  ---\n---x: 1\n", `1 {"---x":1,"a":"---\n"}`},
		{"directive", "%YAML 1.1\n---\n  a: 1\n  b: 2\n", `3 {"a":1,"b":2}`},
		{"Windows", "\ufeffa: |\r\n  x\r\n  y\r\n\ufeff---\r\nb: 1", `1 {"a":"x\ny\n"} 5 {"b":1}`},
		{"carriage returns alone", "a: 1\r---\rb: 2\r", `1 {"a":1} 3 {"b":2}`},
		{"UTF-16", utf16, `1 {"a":"é"}`},
		{"merge", "a: &a {x: 1, z: 1}\nb:\n  <<: *a\n  x: 2\n", `1 {"a":{"x":1,"z":1},"b":{"x":2,"z":1}}`},
		{"JSON stream", "{\n\t\"a\": \"\\ud83d\\ude80\\/\"\n}\n[1]", `1 {"a":"🚀/"} 4 [1]`},
		{"JSON between markers", "{\"a\": 1}\n---\n{\"b\": 2}", `1 {"a":1} 3 {"b":2}`},
		{"digits", "a: 123456789012345678901", `1 {"a":123456789012345678901}`},
	} {
		documents, err := ReadDocuments([]byte(c.text))
		var got []string
		for _, document := range documents {
			data, _ := json.Marshal(document.Value)
			got = append(got, fmt.Sprint(document.Line, " ", string(data)))
		}
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %s, %v", c.name, got, err)
		}
	}
}

func TestReadDocumentsRefuses(t *testing.T) {
	laughs := "a0: &a0 [x, x]\n"
	for i := range 70 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	wide := "a: &a " + strings.Repeat("x", 1<<16) + "\nb: [" + strings.Repeat("*a,", 100) + "]\n---\n"
	for _, c := range []struct{ text, want string }{
		{"a: 1\n---\n\nb: 1\n c: 2\n", "line 5: mapping values"},
		{"a: 1\n---\nb: 1\nb: 2\n", `line 4: key "b" already set`},
		{"a: 1\n---\nb: &b 1\nb: *b\n", `line 4: key "b" already set`},
		{`{"a": 1, "a": 2}`, `line 1: key "a" already set`},
		{"a: {{hunter2}}", "quote a value that starts with {{"},
		{"a: *hunter2", "names no anchor"},
		{"a: !!int hunter2", "does not fit"},
		{"a: 1\n---\nb:\n\tc: 1", "line 4 is indented with a tab"},
		{"a:\u00a01\nb: 2", "line 1 has a no-break space"},
		{"```yaml\na: 1\n```", "Markdown fence"},
		{"a: .inf", "quote the value"},
		{"a: 1\nb: \xe9", "line 2: not UTF-8"},
		{"a\x00:\x00", "not UTF-8"},
		{"a: &a [*a]", "inside its own anchor"},
		{"{a: 1}\n{b: 2}", "more follows"},
		{"  a: 1\nb: 2", "more follows"},
		{laughs, "aliases expand"},
		{strings.Repeat(wide, 3), "line 8: aliases expand"},
		{strings.Repeat("[", 300) + strings.Repeat("]", 300), "nested deeper"},
		{strings.Repeat("[", 20_000), "nested deeper"},
		{"[" + strings.Repeat("a,", MaxEntries+1) + "]", "entries"},
		{string(make([]byte, MaxFileSize+1)), "64 MiB"},
	} {
		_, err := ReadDocuments([]byte(c.text))
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestListsStandForTheirItems(t *testing.T) {
	objects, err := Parse([]byte(`
{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Pod, metadata: {name: a}}]}
---
{apiVersion: v1, kind: SecretList, items: [{metadata: {name: b}}]}
---
{apiVersion: x/v1, kind: AllowList, metadata: {name: c}, items: [{}]}`))
	var ids []ID
	for _, object := range objects {
		ids = append(ids, object.ID)
	}
	if got := fmt.Sprint(ids); err != nil || got != "[Pod/a Secret/b AllowList/c]" {
		t.Errorf("got %s, %v", got, err)
	}
}

func FuzzReadDocuments(f *testing.F) {
	for _, seed := range []string{
		"a: &a [1, {b: no}]\nc: {<<: {d: *a}}\n---\n- |\n x\n...\n", `{"a": [1.5e3]} []`, "\xff\xfea\x00",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		documents, err := ReadDocuments(data)
		if _, isSyntax := errors.AsType[SyntaxError](err); err != nil && !isSyntax {
			t.Fatalf("%T: %v", err, err)
		}
		for _, document := range documents {
			readsBack(t, document.Value)
		}
	})
}
