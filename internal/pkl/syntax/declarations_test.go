package syntax

import (
	"fmt"
	"strings"
	"testing"
)

func describeType(source string, typ Type) string {
	var parts []string
	for _, part := range typ.Parts {
		parts = append(parts, describeType(source, part))
	}
	text := []string{"none", "", "literal:", "union", "function"}[typ.Kind] + typ.Name
	if parts != nil {
		text += "<" + strings.Join(parts, ",") + ">"
	}
	if typ.Default {
		text = "*" + text
	}
	if typ.Nullable {
		text += "?"
	}
	for _, constraint := range typ.Constraints {
		text += "{" + constraint.In(source) + "}"
	}
	return text
}

func TestTypes(t *testing.T) {
	for annotation, want := range map[string]string{
		"`a b`.C":                         "a b.C",
		"Mapping<String, Listing<Int?>>?": "Mapping<String,Listing<Int?>>?",
		`(*"x" | Int(this > 0))?(a, b)`:   "union<*literal:x,Int{this > 0}>?{a}{b}",
		"(A, B) -> C | D":                 "function<A,B,union<C,D>>",
		"() -> A":                         "function<A>",
	} {
		source := "a: " + annotation + " = b"
		members, err := Parse(source)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		if got := describeType(source, members[0].Type); got != want || members[0].Type.In(source) != annotation {
			t.Errorf("%s: got %s from %q", annotation, got, members[0].Type.In(source))
		}
	}
}

func TestDeclarations(t *testing.T) {
	for source, want := range map[string]string{
		`import "../lib/a.pkl"`:                            "[] import a [] none",
		`import* "*.pkl" as all`:                           "[] import all [] none",
		"typealias T<out X> = List<X>":                     "[] typealias T [X] List<X>",
		"class A":                                          "[] class A [] none",
		"open class A extends b.B { c: Int = 1; d = 2 }":   "[open] class A [] b.B P<c|1> P<d|2>",
		"local const function f(a: Int, b): C = new { a }": "[local const] function f [] C a:Int b:none E<|new { a }>{E<|a>}",
	} {
		members, err := Parse(source)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		member := members[0]
		declared := member.Declared
		got := fmt.Sprintf("%v %s %s %v %s ", member.Modifiers, declared.Keyword, member.ImportName(),
			declared.TypeParameters, describeType(source, declared.Type))
		for _, parameter := range declared.Parameters {
			got += parameter.Name + ":" + describeType(source, parameter.Type) + " "
		}
		got += outline(source, declared.Body.Members)
		if declared.Result != nil {
			got += outline(source, []Member{*declared.Result})
		}
		if strings.TrimSpace(got) != want {
			t.Errorf("%s: got %s", source, got)
		}
	}
}
