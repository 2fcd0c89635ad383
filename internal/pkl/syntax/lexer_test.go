package syntax

import (
	"slices"
	"strings"
	"testing"
)

func tokens(source string) []Token {
	var all []Token
	lexer := NewLexer(source)
	for token := lexer.Next(); token.Kind != End; token = lexer.Next() {
		all = append(all, token)
	}
	return all
}

func TestOneToken(t *testing.T) {
	for source, want := range map[string]Kind{
		`""`:                          String,
		`"a \" // b"`:                 String,
		`"a \\"`:                      String,
		`"\(f(")", "\(x)") /* " */)"`: String,
		`#"a " \( b"#`:                String,
		`##"a "# \##(g("x")) "##`:     String,
		"\"\"\"\n\" \"\" \n\"\"\"":    String,
		"#\"\"\"\n\"\"\"\n\"\"\"#":    String,
		"/* a /* b */":                Comment,
		"/// doc":                     Comment,
		"`a \" b`":                    Word,
		"größe_$1":                    Word,
		`"open`:                       Broken,
		`"\(open"`:                    Broken,
		"/*/":                         Broken,
	} {
		if got := tokens(source); !slices.Equal(got, []Token{{Kind: want, Text: source, Line: 1}}) {
			t.Errorf("%s: got %v", source, got)
		}
	}
}

func TestConstant(t *testing.T) {
	for source, want := range map[string]string{
		`""`: "", `"a\tb\u{2e}\\\""`: "a\tb.\\\"", `#"a\n\#n"b"#`: "a\\n\n\"b",
	} {
		if got, ok := tokens(source)[0].Constant(); !ok || got != want {
			t.Errorf("%s: got %q, %v", source, got, ok)
		}
	}
	for _, source := range []string{`"\(a)"`, `"\q"`, `"\u{zz}"`, "word", "\"\"\"\na\n\"\"\""} {
		if got, ok := tokens(source)[0].Constant(); ok {
			t.Errorf("%s: got the constant %q", source, got)
		}
	}
}

func FuzzTokensCoverTheSource(f *testing.F) {
	for _, seed := range []string{"a = \"\"\"\n\\(b\n+ c)\n\"\"\"\r\nd", "#", `"\`, "\xff`", "@A { b = #\"\\#(\"#"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		end := len(source) - len(strings.TrimPrefix(source, byteOrderMark))
		for _, token := range tokens(source) {
			token.Constant()
			if token.Text == "" || strings.TrimFunc(source[end:token.Offset], isSpace) != "" {
				t.Fatalf("text was lost before %+v", token)
			}
			if want := 1 + strings.Count(source[:token.Offset], "\n"); token.Line != want {
				t.Fatalf("%+v is on line %d", token, want)
			}
			end = token.Offset + len(token.Text)
		}
		if strings.TrimFunc(source[end:], isSpace) != "" {
			t.Fatalf("%q was lost", source[end:])
		}
	})
}
