package builtin

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"fleetgen/templates"
)

func TestEveryClassAndFieldHasALineAndEveryLineIsUsed(t *testing.T) {
	lines, err := readDocs(docFiles)
	if err != nil {
		t.Fatal(err)
	}
	files, err := fs.Glob(templates.FS(), "k8s/*.pkl")
	if err != nil {
		t.Fatal(err)
	}
	used := map[subject]bool{}
	for _, file := range files {
		content, err := fs.ReadFile(templates.FS(), file)
		if err != nil {
			t.Fatal(err)
		}
		source := string(content)
		if !strings.HasPrefix(source, "// Code generated") {
			continue
		}
		declarations, err := declarationsOf(path.Base(file), source)
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range declarations {
			key, found := lines.find(d.subject)
			used[key] = true
			if !found {
				t.Errorf("%s has no line in docs/", d.subject)
			} else if !strings.HasPrefix(source[d.start:], "/// "+lines[key]+"\n") {
				t.Errorf("%s lacks its line in %s; run `make generate`", d.subject, file)
			}
		}
	}
	for key := range lines {
		if !used[key] {
			t.Errorf("no class or field uses the line for %s", key)
		}
	}
}

func TestTheMostSpecificLineWins(t *testing.T) {
	lines := docs{}
	for module, file := range map[string]string{
		anyModule: "*\n  a: everywhere\n  b: everywhere\n  c: everywhere\n",
		"core":    "*\n  a: module\n  b: module\n\nPod, Job: Both.\n  a: class\n",
	} {
		if err := lines.add(module, file); err != nil {
			t.Fatal(err)
		}
	}
	for field, want := range map[string]string{"": "Both.", "a": "class", "b": "module", "c": "everywhere", "d": ""} {
		if key, _ := lines.find(subject{"core", "Job", field}); lines[key] != want {
			t.Errorf("field %q: got %q, want %q", field, lines[key], want)
		}
	}
	if err := lines.add("core", "Pod\n  a: again\n"); err == nil {
		t.Error("a second line for one field was accepted")
	}
}
