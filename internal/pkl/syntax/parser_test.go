package syntax

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
)

func outline(source string, members []Member) string {
	var parts []string
	for _, m := range members {
		text := fmt.Sprintf("%c<%s|%s>", "PNQESFWD"[m.Kind], m.Key.In(source), m.Value.In(source))
		for _, body := range m.Bodies {
			text += "{" + outline(source, body.Members) + "}"
		}
		for _, body := range m.Inner {
			text += "~{" + outline(source, body.Members) + "}"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

func outlines() map[string]string {
	return map[string]string{
		"a = 1\n  + 2 b = a\n  .abs":                                             "P<a|1\n  + 2> P<b|a\n  .abs>",
		"a { 1\n-2; -3 - 4 .5 }":                                                 "P<a|>{E<|1> E<|-2> E<|-3 - 4> E<|.5>}",
		"a { [1] = List(1)[0]\n[2] = 2; [3] {} {} }":                             "P<a|>{N<1|List(1)[0]> N<2|2> N<3|>{}{}}",
		"a { 1 } { [[this == 1]] = 2 ...?null }":                                 "P<a|>{E<|1>}{Q<this == 1|2> S<|null>}",
		"hidden `a b`: (Int) -> Int(this > 0)? = (x) -> let (y = x) y":           "P<`a b`|(x) -> let (y = x) y>",
		"a = if (true) new Dynamic { b = 1 } else null":                          "P<a|if (true) new Dynamic { b = 1 } else null>~{P<b|1>}",
		"a = (new Dynamic { 1 }) { 2 }":                                          "P<a|(new Dynamic { 1 }) { 2 }>{E<|2>}~{E<|1>}",
		"a = new Listing { 1 }.length":                                           "P<a|new Listing { 1 }.length>~{E<|1>}",
		"a { for (k, v in Map()) { v } when (true) { 1 } else { 2 } }":           "P<a|>{F<Map()|>{E<|v>} W<true|>{E<|1>}{E<|2>}}",
		"a = new Mapping { default { k -> b = k } }":                             "P<a|new Mapping { default { k -> b = k } }>{P<default|>{P<b|k>}}",
		"local b {}\na { b\n(b) {} }":                                            "P<b|>{} P<a|>{E<|b> E<|(b) {}>{}}",
		"a = \"\"\"\n  }\n  \"\"\" // c\n/// d\n@Unlisted b: Int = 1e-0.toInt()": "P<a|\"\"\"\n  }\n  \"\"\"> P<b|1e-0.toInt()>",
		"open module m\nimport \"pkl:math\"\nclass A { b: *\"x\"|Int }\nfunction f(): Int = 1\ntypealias T<X> = List<X>": "D<|> D<A|> D<f|> D<T|>",
	}
}

func TestParse(t *testing.T) {
	for source, want := range outlines() {
		if members, err := Parse(source); err != nil || outline(source, members) != want {
			t.Errorf("%s: got %s, %v", source, outline(source, members), err)
		}
	}
	for source, line := range map[string]int{
		"a {\n": 2, "a =\n}": 2, "a": 1, "a = \"b": 1, "a = b {}": 1, "a = if (b) c": 1, "a = " + strings.Repeat("(", 1e5): 1,
	} {
		var syntax *SyntaxError
		if _, err := Parse(source); !errors.As(err, &syntax) || syntax.Line != line {
			t.Errorf("%.20s: got %v", source, err)
		}
	}
}

func TestRewrite(t *testing.T) {
	edits := []Edit{
		{Span: Span{0, 1}, Before: "(", After: ")"},
		{Span: Span{0, 2}, Before: "[", After: "]"},
		{Span: Span{2, 5}, Before: ";", Delete: true},
		{Span: Span{6, 6}, Before: "!"},
	}
	if got, err := Rewrite("abc\nde", edits); got != "[(a)b];\ne!" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, bad := range []Edit{{Span: Span{1, 3}}, {Span: Span{3, 4}}, {Span: Span{6, 7}}, {After: "\n"}} {
		if got, err := Rewrite("abc\nde", append(edits, bad)); err == nil {
			t.Errorf("%v: got %q", bad, got)
		}
	}
}

// wrapped passes every right-hand side through an identity: a wrong span changes what Pkl makes of it.
func wrapped(t *testing.T, source string) string {
	t.Helper()
	members, err := Parse(source)
	if err != nil {
		t.Fatalf("%v in %.200s", err, source)
	}
	var edits []Edit
	Walk(members, func(member *Member, _ []*Member) {
		if !member.Value.Empty() {
			edits = append(edits, Edit{Span: member.Value, Before: " if (true) ", After: " else null;"})
		}
	})
	text, err := Rewrite(source, edits)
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
		for source := range outlines() {
			write(t, filepath.Join(dir, fmt.Sprintf("sample%x.pkl", source[:min(len(source), 30)])), source)
		}
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".pkl" {
				return err
			}
			source, err := os.ReadFile(path)
			write(t, path, change(string(source)))
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		all := write(
			t,
			filepath.Join(dir, "all.pkl"),
			`texts { for (m in import*("fleet/*/*/*/fleet.pkl")) { m.output.text } for (m in import*("sample*.pkl")) { m.output.text } }`,
		)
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
	for source := range outlines() {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		members, _ := Parse(source)
		Walk(members, func(member *Member, enclosing []*Member) {
			outer := Span{0, len(source)}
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
