package syntax_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/syntax"
	"fleetgen/internal/testenv"
)

// wrapped passes every right-hand side through an identity: a wrong span changes what Pkl makes of it.
func wrapped(t *testing.T, source string) string {
	t.Helper()
	members, err := syntax.Parse(source)
	if err != nil {
		t.Fatalf("%v in %.200s", err, source)
	}
	var edits []edit.Edit
	syntax.Walk(members, func(member *syntax.Member, _ []*syntax.Member) {
		if !member.Value.Empty() {
			edits = append(edits, edit.Edit{Span: member.Value, Before: " if (true) ", After: " else null;"})
		}
	})
	text, err := edit.Rewrite(source, edits)
	if err != nil || strings.Count(text, "\n") != strings.Count(source, "\n") {
		t.Fatalf("%q became %q, %v", source, text, err)
	}
	return text
}

func TestSpansAgreeWithPkl(t *testing.T) {
	var outputs []string
	for _, change := range []func(string) string{strings.Clone, func(s string) string { return wrapped(t, s) }} {
		dir := t.TempDir()
		for _, name := range []string{"templates", "fleet"} {
			if err := os.CopyFS(filepath.Join(dir, name), os.DirFS("../../../"+name)); err != nil {
				t.Fatal(err)
			}
		}
		for source := range syntax.Outlines() {
			syntax.WriteFile(t, filepath.Join(dir, fmt.Sprintf("sample%x.pkl", source[:min(len(source), 30)])), source)
		}
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".pkl" {
				return err
			}
			source, err := os.ReadFile(path)
			syntax.WriteFile(t, path, change(string(source)))
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		all := syntax.WriteFile(t, filepath.Join(dir, "all.pkl"), `texts {
			for (m in import*("fleet/*/*/*/fleet.pkl")) { m.output.text }
			for (m in import*("sample*.pkl")) { m.output.text }
		}`)
		out, err := exec.CommandContext(t.Context(), testenv.Program(t, "pkl"), "eval", all).CombinedOutput()
		if err != nil || !strings.Contains(string(out), "kind: Deployment") {
			t.Fatalf("%v: %.2000s", err, out)
		}
		outputs = append(outputs, string(out))
	}
	if outputs[0] != outputs[1] {
		t.Error("wrapping the right-hand sides changed the output")
	}
}

func FuzzParse(f *testing.F) {
	for source := range syntax.Outlines() {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		members, _ := syntax.Parse(source)
		syntax.Walk(members, func(member *syntax.Member, enclosing []*syntax.Member) {
			outer := syntax.Span{End: len(source)}
			if len(enclosing) > 0 {
				outer = enclosing[len(enclosing)-1].Span
			}
			if member.Empty() || member.Start < outer.Start || member.End > outer.End || member.Value.End > member.End {
				t.Fatalf("%+v is not within %v", member, outer)
			}
		})
		if members != nil {
			wrapped(t, source)
		}
	})
}
