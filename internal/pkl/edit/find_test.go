package edit

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fleetgen/internal/testenv"
)

func setSeven(source string, path Path) (string, error) { return Set(source, path, Number("7")) }

// Each want is a condition that Pkl must find true of the edited module, m.
func TestEditsTakeEffect(t *testing.T) {
	const list = `a { new { n = "db"; i = 1 } new { n = "web"; i = 2 } }`
	dir := t.TempDir()
	var judge strings.Builder
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("base.pkl", `a: Listing<Dynamic> = new { new { n = "old"; i = 0 } }`)
	const child = "amends \"base.pkl\"\n"
	cases := []struct {
		change             func(string, Path) (string, error)
		source, path, want string
	}{
		{setSeven, list, "a.n=web.i", "m.a[0].i == 1 && m.a[1].i == 7"},
		{setSeven, list, "a.0.j", "m.a[0].j == 7"},
		{setSeven, list, "a.n=web", "m.a[1] == 7"},
		{setSeven, list + " {}", "a.n=web.i", "m.a[1].i == 7"},
		{setSeven, child + list, "a.n=web.i", "m.a[2].i == 7"},
		{setSeven, child + list, "a.n=old.i", "m.a[0].i == 7"},
		{setSeven, child + "a = new Listing { new { i = 1 } }", "a.0.i", "m.a.length == 1 && m.a[0].i == 7"},
		{setSeven, `a { ["k"] { n = "web" } }`, "a.n=web.i", `m.a["k"].i == 7`},
		{setSeven, "a { b { // c\n d = 1 } {} e = 2 }", "a.b", "m.a.b == 7 && m.a.e == 2"},
		{setSeven, "a { when (true) { b = 1 } }", "a.c", "m.a.b == 1 && m.a.c == 7"},
		{Remove, list, "a.n=db", `m.a.length() == 1 && m.a[0].n == "web"`},
		{Remove, list, "a.1", `m.a.length() == 1 && m.a[0].n == "db"`},
		{Remove, list, "a.n=web.i", `!m.a[1].hasProperty("i")`},
	}
	for i, c := range cases {
		edited, err := c.change(c.source, pathOf(c.path))
		if err != nil {
			t.Fatalf("%s in %q: %v", c.path, c.source, err)
		}
		write(fmt.Sprintf("%d.pkl", i), edited)
		fmt.Fprintf(&judge, "case%d = let (m = import(\"%d.pkl\")) %s\n", i, i, c.want)
	}
	write("all.pkl", judge.String())
	pkl := testenv.Program(t, "pkl")
	out, err := exec.CommandContext(t.Context(), pkl, "eval", filepath.Join(dir, "all.pkl")).CombinedOutput()
	if err != nil || strings.Count(string(out), " = true\n") != len(cases) {
		t.Fatalf("%v: %s", err, out)
	}
}

func TestWhatTheTextDoesNotTellIsRefused(t *testing.T) {
	for _, c := range []struct {
		source, path string
		want         error
	}{
		{`a { new { n = "x" } new { n = "x" } }`, "a.n=x.i", ErrAmbiguous},
		{`a { new { n = "x" } [[n == "x"]] {} }`, "a.n=x", ErrAmbiguous},
		{`a { new { n = "\(z)" } }`, "a.n=x.i", ErrAmbiguous},
		{`a { (z) {} }`, "a.n=x.i", ErrAmbiguous},
		{`a { ...z }`, "a.n=x.i", ErrAmbiguous},
		{`amends "z.pkl"; a { 1 }`, "a.0", ErrAmbiguous},
		{`amends "z.pkl"; a = new { 1 }`, "a.0", ErrAmbiguous},
		{`a = (z) { 1 }`, "a.0", ErrAmbiguous},
		{`a { when (z) { 1 } 2 }`, "a.0", ErrAmbiguous},
		{`a { 1 }`, "a.1", ErrNotFound},
		{`a { when (z) { new { n = "x" } } }`, "a.n=x.i", ErrGenerated},
		{`a { when (z) {} else { when (y) { b = 1 } } }`, "a.b", ErrGenerated},
		{`a { when (z) { b {} } }`, "a.b.c", ErrGenerated},
		{`a { for (k in z) { [k] = 1 } }`, "a.[x]", ErrGenerated},
	} {
		path := pathOf(c.path)
		last := len(path) - 1
		_, setErr := setSeven(c.source, path)
		_, removeErr := Remove(c.source, path)
		_, insertErr := Insert(c.source, path[:last], Member{Step: path[last], Value: Null()})
		if !errors.Is(setErr, c.want) || !errors.Is(removeErr, c.want) || !errors.Is(insertErr, c.want) {
			t.Errorf("%s in %q: got %v; %v; %v", c.path, c.source, setErr, removeErr, insertErr)
		}
	}
}

func TestInsertRefusesASecondLocal(t *testing.T) {
	local := Member{Step: Property("x"), Local: true, Value: Null()}
	once, err := Insert("a { x = 1 }", pathOf("a"), local)
	if err != nil {
		t.Fatal(err)
	}
	if twice, err := Insert(once, pathOf("a"), local); !errors.Is(err, ErrExists) {
		t.Errorf("got %q, %v", twice, err)
	}
	// Unlike an object, a module that amends nothing has one set of names.
	if got, err := Insert("x = 1", nil, local); !errors.Is(err, ErrExists) {
		t.Errorf("got %q, %v", got, err)
	}
	if got, err := setSeven("local x = 1", pathOf("x.y")); !errors.Is(err, ErrExists) {
		t.Errorf("got %q, %v", got, err)
	}
}
