package edit

import (
	"errors"
	"strings"
	"testing"

	"fleetgen/internal/pkl/syntax"
)

// pathOf reads steps between dots: a name, [key], an index or field=value.
func pathOf(text string) Path {
	var path Path
	for step := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '.' }) {
		if field, value, found := strings.Cut(step, "="); found {
			path = append(path, Where(field, String(value)))
		} else if step[0] >= '0' && step[0] <= '9' {
			path = append(path, Entry(Code(step)))
		} else if step[0] == '[' {
			path = append(path, Entry(String(strings.Trim(step, "[]"))))
		} else {
			path = append(path, Property(step))
		}
	}
	return path
}

type example struct{ name, source, path, want string }

// check also runs each example with Windows line ends and a byte-order mark.
func check(t *testing.T, examples []example, change func(source string, path Path) (string, error)) {
	t.Helper()
	windows := func(text string) string { return byteOrderMark + strings.ReplaceAll(text, "\n", "\r\n") }
	for _, e := range examples {
		if got, err := change(e.source, pathOf(e.path)); got != e.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", e.name, got, err, e.want)
		}
		if !strings.Contains(e.source, "\n") {
			continue
		}
		if got, err := change(windows(e.source), pathOf(e.path)); got != windows(e.want) || err != nil {
			t.Errorf("%s, on Windows: got %q, %v", e.name, got, err)
		}
	}
}

func TestSet(t *testing.T) {
	check(t, []example{
		{"an empty module", "", "a", "a = 7\n"},
		{
			"none of the path", "amends \"...\"\n", "deployments.[x].spec.replicas",
			"amends \"...\"\n\ndeployments { [\"x\"] { spec { replicas = 7 } } }\n",
		},
		{
			"some of the path", "a {\n  [\"x\"] {\n    b = 1 // one\n    // end\n  }\n}\n", "a.[x].c.d",
			"a {\n  [\"x\"] {\n    b = 1 // one\n    // end\n    c { d = 7 }\n  }\n}\n",
		},
		{"no final line break", "a = 1 // one", "b", "a = 1 // one\n\nb = 7\n"},
		{"a value", "/// Doc.\n@Unlisted\na: Int = 1 // one\n", "a", "/// Doc.\n@Unlisted\na: Int = 7 // one\n"},
		{"a value of several lines", "a =\n  1\n    + 2\nb = 3\n", "a", "a =\n  7\nb = 3\n"},
		{"one line", "a { b = 1; c = 2 }", "a.d", "a { b = 1; c = 2; d = 7 }"},
		{"empty braces", "a {}\n", "a.b", "a { b = 7 }\n"},
		{"empty lines", "a {\n}\n", "a.b", "a {\n  b = 7\n}\n"},
		{"a parameter", "a { default { key -> } }", "a.default.b", "a { default { key -> b = 7 } }"},
		{"tabs", "a {\n\tb {\n\t}\n}\n", "a.b.c", "a {\n\tb {\n\t\tc = 7\n\t}\n}\n"},
		{"another spelling", "`a` { [ #\"x\"# ] = 1 }", "a.[x]", "`a` { [ #\"x\"# ] = 7 }"},
		{"a predicate", `a { [[this.n=="x"]] { b = 1 } }`, "a.n=x.b", `a { [[this.n=="x"]] { b = 7 } }`},
		{"a shadowed field", "n = 1\na {}", "a.n=x.b", "n = 1\na { [[this.n == \"x\"]] { b = 7 } }"},
		{"a local", "a { local b = 1 }", "a.b", "a { local b = 1; b = 7 }"},
		{"two bodies", "a = (z) { b = 1 } {}", "a.b", "a = (z) { b = 1 } { b = 7 }"},
		{"no separator", "a { b = new {}c = 2 }", "a.b", "a { b = 7;c = 2 }"},
		{"a keyword", "a {}", "a.if", "a { `if` = 7 }"},
	}, func(source string, path Path) (string, error) { return Set(source, path, Number("7")) })
}

func TestSetTextOfSeveralLines(t *testing.T) {
	check(t, []example{
		{"replaced", "a {\n  b = 1\n}\n", "a.b", "a {\n  b = \"\"\"\n    x\n    y\n    \"\"\"\n}\n"},
		{"empty braces", "a {} // c\n", "a.b", "a {\n  b =\n    \"\"\"\n    x\n    y\n    \"\"\"\n} // c\n"},
		{"one line", "a { b = 1 }\n", "a.c", "a { b = 1; c = \"x\\ny\" }\n"},
	}, func(source string, path Path) (string, error) { return Set(source, path, String("x\ny")) })
}

func TestInsert(t *testing.T) {
	check(t, []example{
		{"lines", "a {\n    1\n}\n", "a", "a {\n    1\n    -2\n}\n"},
		{"one line", "a { 1 /* one */ }", "a", "a { 1; -2 /* one */ }"},
		{"none of the path", "z = 1\n", "a.b", "z = 1\n\na { b { -2 } }\n"},
	}, func(source string, path Path) (string, error) {
		return Insert(source, path, Member{Value: Number("-2")})
	})
}

func TestRemove(t *testing.T) {
	check(t, []example{
		{"doc and annotation", "a = 1\n\n/// Doc.\n@Unlisted\nb = 2\n\nc = 3\n", "b", "a = 1\n\nc = 3\n"},
		{"the first", "a = 1\n\nb = 2\n", "a", "b = 2\n"},
		{"the last", "a = 1\n\nb {\n  c = 2\n}", "b", "a = 1\n"},
		{"the first of a body", "a {\n  b = 1\n\n  c = 2\n}\n", "a.b", "a {\n  c = 2\n}\n"},
		{"the last of a body", "a {\n  b = 1\n\n  c = 2;\n}\n", "a.c", "a {\n  b = 1\n}\n"},
		{"the only one", "a {\n  b = 1\n}\n", "a.b", "a {}\n"},
		{"comments", "a {\n  // above\n  b = 1 // beside\n}\n", "a.b", "a {\n  // above\n  // beside\n}\n"},
		{"first on a line", "a { b = 1; c = 2 }", "a.b", "a { c = 2 }"},
		{"within a line", "a { 1; b = 1; -2 }", "a.b", "a { 1; -2 }"},
		{"last on a line", "a { b = 1; c = 2 }", "a.c", "a { b = 1 }"},
		{"neighbours that would join", "a { x b {} [0] = 2 }", "a.b", "a { x; [0] = 2 }"},
		{"an earlier body", "a { b = 1 } { c = 2 }", "a.b", "a {} { c = 2 }"},
	}, Remove)
}

func TestRefusals(t *testing.T) {
	const source = "a { b = 1; c = z }\nz: Int\n"
	failure := func(_ string, err error) error { return err }
	for i, c := range []struct{ got, want error }{
		{failure(Set(source, pathOf("z"), Null())), ErrNoValue},
		{failure(Set(source, pathOf("a.c.d"), Null())), ErrNoBody},
		{failure(Set(source, nil, Null())), errEmptyPath},
		{failure(Set(source, pathOf("[a]"), Null())), errNotProperty},
		{failure(Set(source, Path{Property("a"), {}}, Null())), errElementStep},
		{failure(Set(source, pathOf("a.b"), Value{})), errNoValue},
		{failure(Set(source, pathOf("a.b"), Number("1; d = 2"))), errNotNumber},
		{failure(Set(source, pathOf("a.b"), Concat(String(placeholder), Null()))), errNotUTF8},
		{failure(Insert(source, pathOf("a"), Member{Step: Property("b")})), ErrExists},
		{failure(Insert(source, nil, Member{Value: Null()})), errNotProperty},
		{failure(Remove(source, pathOf("a.d"))), ErrNotFound},
		{failure(Remove(source, pathOf("a.c.d"))), ErrNotFound},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
	for _, name := range []string{"", "b` = 1; `c", "b\nc", "\xff"} {
		for _, member := range []Member{{Step: Property(name)}, {Step: Where(name, Null())}, {Class: name + "`"}} {
			if got, err := Insert(source, pathOf("a"), member); err == nil {
				t.Errorf("the name %q gave %q", name, got)
			}
		}
	}
	for _, err := range []error{failure(Remove("a {", pathOf("a"))), failure(Set(source, pathOf("d"), Code("(")))} {
		if _, ok := errors.AsType[*syntax.SyntaxError](err); !ok {
			t.Errorf("got %v, want a syntax error", err)
		}
	}
}

func TestSpelling(t *testing.T) {
	for want, got := range map[string]string{
		`"a\"\\(b)\u{a}\u{7fff}"`:  Quote("a\"\\(b)\n\u7fff"),
		`#"a"\(b)\#n\#u{0}"#`:      String("a\"\\(b)\n\x00").oneLine(),
		`"\"a"`:                    String(`"a`).oneLine(),
		`##"a"#\##(module.env)"##`: Concat(String(`a"#`), Code("module.env")).oneLine(),
		"new A { b = true }":       Object("A", Member{Step: Property("b"), Value: Bool(true)}).oneLine(),
		"// a\n// b c\n":           Comment("a\rb\u2028c"),
		`a["x"].b[[n == "y"]]`:     pathOf("a.[x].b.n=y").String(),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
