package benchmark

import (
	"maps"
	"os"
	"testing"
	"testing/fstest"
)

func TestObjectsAgreeAsData(t *testing.T) {
	want := render{objects: []string{`{"a":1,"b":"2"}`, `{"c":[1,2]}`}}
	for stream, agrees := range map[string]bool{
		"c: [1, 2]\n---\n{b: '2', a: 1}\n---\n":          true,
		"- {a: 1, b: '2'}\n- c: [1, 2]":                  true,
		"- {a: 1, b: 2}\n- c: [1, 2]":                    false,
		"- {a: 1, b: '2'}\n- c: [2, 1]":                  false,
		"- {a: 1, b: '2'}\n- c: [1, 2]\n---\nc: [1, 2]":  false,
		"- {a: 1, b: '2'}\n- c: [1, 2]\n---\n{unclosed:": false,
		"": false,
	} {
		if err := sameObjects(want, stream); (err == nil) != agrees {
			t.Errorf("%q: got %v", stream, err)
		}
	}
}

func TestFilesAgreeByteForByte(t *testing.T) {
	want := render{files: files{"a/x.yaml": "x: 1\n", "ab/y.yaml": "y: 1\n"}}
	for name, test := range map[string]struct {
		out    files
		check  check
		agrees bool
	}{
		"with an index": {files{"a/x.yaml": "x: 1\n", "ab/y.yaml": "y: 1\n", ".fleetgen/c": "a"}, sameFiles, true},
		"respaced":      {files{"a/x.yaml": "x:  1\n", "ab/y.yaml": "y: 1\n"}, sameFiles, false},
		"one missing":   {files{"a/x.yaml": "x: 1\n"}, sameFiles, false},
		"one folder":    {files{"a/x.yaml": "x: 1\n"}, sameFilesUnder("a"), true},
		"one too many":  {want.files, sameFilesUnder("a"), false},
	} {
		w, out := workspace{dir: t.TempDir()}, fstest.MapFS{}
		for path, content := range test.out {
			out[path] = &fstest.MapFile{Data: []byte(content)}
		}
		if err := os.CopyFS(w.path("out"), out); err != nil {
			t.Fatal(err)
		}
		if err := test.check(t.Context(), w, want); (err == nil) != test.agrees {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestASampleAgreesByteForByte(t *testing.T) {
	sample := files{"a/x.yaml": "x: 1\n", "_argocd/c/a.yaml": "a"}
	for name, test := range map[string]struct {
		more   files
		agrees bool
	}{
		"other leaves":        {files{"b/x.yaml": "x: 2\n", "_argocd/c/b.yaml": "b"}, true},
		"respaced":            {files{"a/x.yaml": "x:  1\n"}, false},
		"one too many":        {files{"a/y.yaml": "y: 1\n"}, false},
		"another Application": {files{"_argocd/c/a.yaml": "b"}, false},
	} {
		got := maps.Clone(sample)
		maps.Copy(got, test.more)
		if err := got.include(sample); (err == nil) != test.agrees {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestFinishMayOnlyAddToAChartsObjects(t *testing.T) {
	for file, agrees := range map[string]bool{
		"a: {b: 1}\nc: [1, 2]":          true,
		"a: {b: 1, d: 2}\nc: [1, 2, 3]": true,
		"a: {b: '1'}\nc: [1, 2]":        false,
		"a: {}\nc: [1, 2]":              false,
		"a: {b: 1}\nc: [2, 1]":          false,
		"a: {b: 1}\nc: [1]":             false,
		"":                              false,
	} {
		if err := holdsObjects(files{"x.yaml": file}, []string{`{"a":{"b":1},"c":[1,2]}`}); (err == nil) != agrees {
			t.Errorf("%q: got %v", file, err)
		}
	}
}
