package syntax

import (
	"errors"
	"fmt"
	"strings"
	"testing"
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
		"a = 1\n  + 2 b = a\n  .abs":                                   "P<a|1\n  + 2> P<b|a\n  .abs>",
		"a { 1\n-2; -3 - 4 .5 }":                                       "P<a|>{E<|1> E<|-2> E<|-3 - 4> E<|.5>}",
		"a { [1] = List(1)[0]\n[2] = 2; [3] {} {} }":                   "P<a|>{N<1|List(1)[0]> N<2|2> N<3|>{}{}}",
		"a { 1 } { [[this == 1]] = 2 ...?null }":                       "P<a|>{E<|1>}{Q<this == 1|2> S<|null>}",
		"hidden `a b`: (Int) -> Int(this > 0)? = (x) -> let (y = x) y": "P<`a b`|(x) -> let (y = x) y>",

		"a = if (true) new Dynamic { b = 1 } else null": "P<a|if (true) new Dynamic { b = 1 } else null>~{P<b|1>}",

		"a = (new Dynamic { 1 }) { 2 }":                                "P<a|(new Dynamic { 1 }) { 2 }>{E<|2>}~{E<|1>}",
		"a = new Listing { 1 }.length":                                 "P<a|new Listing { 1 }.length>~{E<|1>}",
		"a { for (k, v in Map()) { v } when (true) { 1 } else { 2 } }": "P<a|>{F<Map()|>{E<|v>} W<true|>{E<|1>}{E<|2>}}",

		"a = new Mapping { default { k -> b = k } }": "P<a|new Mapping { default { k -> b = k } }>{P<default|>{P<b|k>}}",

		"local b {}\na { b\n(b) {} }": "P<b|>{} P<a|>{E<|b> E<|(b) {}>{}}",

		"a = \"\"\"\n  }\n  \"\"\" // c\n" +
			"/// d\n@Unlisted b: Int = 1e-0.toInt()": "P<a|\"\"\"\n  }\n  \"\"\"> P<b|1e-0.toInt()>",

		"open module m\nimport \"pkl:math\"\nclass A { b: *\"x\"|Int }\n" +
			"function f(): Int = 1\ntypealias T<X> = List<X>": "D<|> D<A|> D<f|> D<T|>",
	}
}

func TestParse(t *testing.T) {
	for source, want := range outlines() {
		if members, err := Parse(source); err != nil || outline(source, members) != want {
			t.Errorf("%s: got %s, %v", source, outline(source, members), err)
		}
	}
	for source, line := range map[string]int{
		"a {\n": 2, "a =\n}": 2, "a": 1, "a = \"b": 1, "a = b {}": 1, "a = if (b) c": 1,
		"a = " + strings.Repeat("(", 1e5): 1,
	} {
		var syntax *SyntaxError
		if _, err := Parse(source); !errors.As(err, &syntax) || syntax.Line != line {
			t.Errorf("%.20s: got %v", source, err)
		}
	}
}
