package benchmark

import (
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
		if err := test.check(w, want); (err == nil) != test.agrees {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
