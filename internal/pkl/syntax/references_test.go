package syntax

import (
	"fmt"
	"strings"
	"testing"
)

func TestReferences(t *testing.T) {
	for source, want := range map[string]string{
		`amends "..."; import* "*.pkl" as all; class A extends B`: "module ...; module glob *.pkl",
		`a = import /* why */ ( #"a.pkl"# ) // read("no")`:        "module a.pkl",
		`a = "\(read?("b").text) read(\"no\")"; ` + "`read`(1)":   "read b",
		`a = read*("c/\(f(")"))/*") + read("a" + read(b).text)`: `read glob ("c/\(f(")"))/*"); ` +
			`read ("a" + read(b).text); read (b)`,
		`a = read("a"`: "",
	} {
		var got []string
		for _, r := range References(source, Tokens(source)) {
			text := map[bool]string{true: "module ", false: "read "}[r.Module]
			text += map[bool]string{true: "glob "}[r.Glob] + r.Target
			if r.Computed {
				text += fmt.Sprintf("(%s)", source[r.Start:r.End])
			}
			got = append(got, text)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
