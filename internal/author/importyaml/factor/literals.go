package factor

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"fleetgen/internal/kube/manifest"
)

// verbatim opens a number that Pkl cannot hold, and so has to pass through as text.
const verbatim = "new RenderDirective {"

// constant returns the source of a null, a boolean or a number.
func constant(value manifest.Value) string {
	if value == nil {
		return "null"
	}
	if number, isNumber := value.(json.Number); isNumber && !isPklNumber(number) {
		return fmt.Sprintf(`%s text = " %s" }`, verbatim, number)
	}
	return fmt.Sprint(value)
}

// isPklNumber reports whether an Int or a Float holds every digit.
func isPklNumber(number json.Number) bool {
	if !strings.ContainsAny(string(number), ".eE") {
		_, err := number.Int64()
		return err == nil
	}
	float, err := number.Float64()
	return err == nil && manifest.Equal(number, json.Number(strconv.FormatFloat(float, 'g', -1, 64)))
}

func variable(mark string) string {
	switch mark {
	case appMark:
		return "module.app"
	case envMark:
		return "module.env"
	case clusterMark:
		return "module.cluster"
	}
	return ""
}

// source returns the scalar as Pkl on one line.
func (s scalar) source() string {
	if !s.isString {
		return s.text
	}
	if name := variable(s.text); name != "" {
		return name
	}
	pounds := ""
	// A quote at the start would open a multi-line string.
	if strings.ContainsAny(s.text, `"\`) && s.text[0] != '"' {
		pounds = poundsFor(s.text)
	}
	body := escaped(s.text, pounds)
	if pounds == "" {
		body = strings.ReplaceAll(body, `"`, `\"`)
	}
	return pounds + `"` + body + `"` + pounds
}

func (s scalar) isBlock() bool {
	return s.isString && strings.Contains(strings.Trim(s.text, "\n"), "\n")
}

// block is like source, but gives text of several lines as such, to be written after indent.
func (s scalar) block(indent string) string {
	if !s.isBlock() {
		return s.source()
	}
	pounds := ""
	if strings.Contains(s.text, `\`) || strings.Contains(s.text, `"""`) {
		pounds = poundsFor(s.text)
	}
	var block strings.Builder
	block.WriteString(pounds + `"""` + "\n")
	for line := range strings.SplitSeq(s.text, "\n") {
		line = escaped(line, pounds)
		// Editors strip a space at the end of a line.
		if rest, spaced := strings.CutSuffix(line, " "); spaced {
			line = rest + `\` + pounds + "u{20}"
		}
		if line != "" {
			block.WriteString(indent + line)
		}
		block.WriteString("\n")
	}
	return block.String() + indent + `"""` + pounds
}

// poundsFor returns a delimiter under which the quotes and backslashes of text mean nothing.
func poundsFor(text string) string {
	pounds := "#"
	for strings.Contains(text, `"`+pounds) || strings.Contains(text, `\`+pounds) {
		pounds += "#"
	}
	return pounds
}

func escaped(pattern, pounds string) string {
	var text strings.Builder
	escape := `\` + pounds
	for i, r := range pattern {
		switch control := strings.IndexRune("\n\r\t", r); {
		case r == utf8.RuneError && variable(pattern[i:i+1]) != "":
			text.WriteString(escape + "(" + variable(pattern[i:i+1]) + ")")
		case r == '\\' && pounds == "":
			text.WriteString(`\\`)
		case control >= 0:
			text.WriteString(escape + "nrt"[control:control+1])
		case !unicode.IsPrint(r):
			fmt.Fprintf(&text, "%su{%x}", escape, r)
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}
