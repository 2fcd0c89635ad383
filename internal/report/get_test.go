package report

import (
	"encoding/json"
	"strings"
	"testing"

	"fleetgen/internal/inspect/get/grid"
	"fleetgen/internal/kube/manifest"
)

func TestCellText(t *testing.T) {
	for value, want := range map[manifest.Value]string{
		nil: "null", "null": `"null"`, json.Number("3"): "3", "3": `"3"`, true: "true", "true": `"true"`, "1.10": `"1.10"`,
		"1.2.3": "1.2.3", "500m": "500m", "": `""`, "-": `"-"`, "(absent)": `"(absent)"`, "a *": `"a *"`, "{}": `"{}"`,
		"a\n": `"a\n"`, "a\nb": "(value 1)", "\x1b[2J": `"\x1b[2J"`, "a\u202eb": `"a\u202eb"`,
	} {
		if got, _ := cellText(grid.Cell{State: grid.Present, Value: value, Variant: 1}); got != want {
			t.Errorf("%#v: got %s, want %s", value, got, want)
		}
	}
}

func TestALongImageStaysInItsCell(t *testing.T) {
	image := "registry.example.com:5000/team/chat:2.0@sha256:" + strings.Repeat("ab", 32)
	for value, want := range map[string]string{image: image, strings.Repeat("ab", 40): "(value 1)"} {
		if got, _ := cellText(grid.Cell{State: grid.Present, Value: value, Variant: 1}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestInert(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "@a": "'@a", "-1+1": "'-1+1", " =1": "' =1", "＝1": "'＝1", "a;=1": "a;'=1",
		"\t=1": `\t=1`, "a\r\n=1": `a\r\n=1`, "-5": "-5", "-1.5e-3": "-1.5e-3", "a=b": "a=b",
	} {
		if got := inert(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTableCode(t *testing.T) {
	for text, want := range map[string]string{
		"<b>@a": "`<b>@a`", "a`b": "`` a`b ``", `*a\|<`: "<code>&#42;a&#92;&#124;&#60;</code>",
	} {
		if got := tableCode(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
