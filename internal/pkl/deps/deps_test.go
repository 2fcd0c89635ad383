package deps

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

const leaf = "fleet/app/env/leaf/fleet.pkl"

var project = map[string]string{
	"fleet/fleet.pkl":           `import "../lib/words.pkl"` + "\n" + `note = read?("../note.txt")`,
	"fleet/app/fleet.pkl":       `amends "..."` + "\n" + `all = read*("conf/*.ini")`,
	"fleet/app/conf/a.ini":      "a",
	leaf:                        `amends "..."`,
	"fleet/other/fleet.pkl":     `amends "..."`,
	"lib/words.pkl":             `import "pkl:json"` + "\n" + `import "again.pkl"`,
	"lib/again.pkl":             `import "words.pkl"`,
	"lib/nobody-imports-it.pkl": "",
}

// snapshotOf writes the project with changes into a new directory, so equal digests are also portable ones.
func snapshotOf(t *testing.T, changes map[string]string, recalled ...Request) (*Snapshot, string) {
	t.Helper()
	root, texts := t.TempDir(), maps.Clone(project)
	maps.Copy(texts, changes)
	for name, text := range texts {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	recall := func(Digest) []Request { return recalled }
	return New(Options{Root: root, Read: os.ReadFile, List: os.ReadDir, Recall: recall, OnInput: func(string) {}}), root
}

func inputsOf(t *testing.T, snapshot *Snapshot, root string) *Inputs {
	t.Helper()
	inputs, err := snapshot.Of(filepath.Join(root, leaf))
	if err != nil {
		t.Fatal(err)
	}
	return inputs
}

func TestTheDigestChangesExactlyWithTheInputs(t *testing.T) {
	snapshot, root := snapshotOf(t, nil)
	before := inputsOf(t, snapshot, root).Digest()
	for file, matters := range map[string]bool{
		leaf:                        true,
		"fleet/app/env/fleet.pkl":   true, // a new layer in between
		"fleet/fleet.pkl":           true,
		"lib/again.pkl":             true, // imported in a cycle
		"note.txt":                  true, // was absent
		"fleet/app/conf/a.ini":      true,
		"fleet/app/conf/new.ini":    true,
		"fleet/app/conf/other.txt":  false,
		"fleet/app/conf/deep/b.ini": false,
		"fleet/other/fleet.pkl":     false,
		"lib/nobody-imports-it.pkl": false,
	} {
		snapshot, root := snapshotOf(t, map[string]string{file: project[file] + "\n// changed"})
		if changed := inputsOf(t, snapshot, root).Digest() != before; changed != matters {
			t.Errorf("%s: changed is %v", file, changed)
		}
	}
}

func TestWhatCannotBeTrackedIsAnError(t *testing.T) {
	for _, source := range []string{
		`x = read("https://example.com/a")`,
		`import "pkl:platform"`,
		`x = read("a%20b.txt")`,
		`x = read*("*/../a.txt")`,
		`import ".../nowhere.pkl"`,
	} {
		snapshot, root := snapshotOf(t, map[string]string{leaf: source})
		if _, err := snapshot.Of(filepath.Join(root, leaf)); err == nil {
			t.Errorf("%s is tracked", source)
		}
	}
}

func TestAComputedReadIsLearnedAndRecalled(t *testing.T) {
	changes := map[string]string{leaf: `x = read("\(name).txt")`, "fleet/app/env/leaf/a.txt": "1"}
	snapshot, root := snapshotOf(t, changes)
	inputs := inputsOf(t, snapshot, root)
	request := Request{Target: "a.txt"}
	snapshot.Confirm([]Observation{{Path: filepath.Join(root, leaf), Request: &request}})
	learned := slices.Collect(maps.Values(snapshot.Learned()))
	if inputs.Settled() || !snapshot.Trusted() || len(learned) != 1 || !slices.Equal(learned[0], []Request{request}) {
		t.Fatalf("learned %v", learned)
	}
	snapshot, root = snapshotOf(t, changes, request)
	if inputsOf(t, snapshot, root).Digest() != inputs.Digest() {
		t.Error("the next run would miss")
	}
	changes["fleet/app/env/leaf/a.txt"] = "2"
	snapshot, root = snapshotOf(t, changes, request)
	if inputsOf(t, snapshot, root).Digest() == inputs.Digest() {
		t.Error("an edit to the file would be missed")
	}
}

func TestOnlyWhatTheSourcesExplainIsTrusted(t *testing.T) {
	for file, c := range map[string]struct {
		text    string
		trusted bool
	}{
		"fleet/app/conf/a.ini":      {"a", true},
		"lib/again.pkl":             {"edited meanwhile", false},
		"lib/nobody-imports-it.pkl": {"", false},
	} {
		snapshot, root := snapshotOf(t, nil)
		inputsOf(t, snapshot, root)
		snapshot.Confirm([]Observation{SawFile(filepath.Join(root, file), []byte(c.text), true)})
		if snapshot.Trusted() != c.trusted {
			t.Errorf("%s: trusted is %v", file, snapshot.Trusted())
		}
	}
}

func TestConcurrentCallersAgree(t *testing.T) {
	snapshot, root := snapshotOf(t, map[string]string{leaf: "amends \"...\"\nx = read(name)"})
	module := filepath.Join(root, leaf)
	var callers sync.WaitGroup
	all := make([]*Inputs, 8)
	for i := range all {
		callers.Go(func() {
			all[i], _ = snapshot.Of(module)
			snapshot.Confirm([]Observation{{Path: module, Request: &Request{Target: string(rune('a' + i))}}})
			all[i].Digest()
		})
	}
	callers.Wait()
	for _, inputs := range all {
		if inputs.Digest() != all[0].Digest() {
			t.Error("the digests differ")
		}
	}
}
