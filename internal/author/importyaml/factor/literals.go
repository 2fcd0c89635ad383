package factor

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/edit"
)

// constant returns the scalar of a null, a boolean or a number.
func constant(value manifest.Value) scalar {
	if value == nil {
		return scalar{text: "null"}
	}
	number, isNumber := value.(json.Number)
	return scalar{text: fmt.Sprint(value), verbatim: isNumber && !isPklNumber(number)}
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

// variables holds the expression that each mark in a pattern stands for.
var variables = map[string]string{
	envMark:       "module.env",
	clusterMark:   "module.cluster",
	namespaceMark: "module.finish.namespace",
}

// value returns the scalar as it is to be written.
func (s scalar) value() edit.Value {
	switch {
	case s.verbatim:
		text := edit.Member{Step: edit.Property("text"), Value: edit.String(" " + s.text)}
		return edit.Object("RenderDirective", text)
	case !s.isString:
		return edit.Code(s.text)
	case utf8.ValidString(s.text):
		return edit.String(s.text)
	case variables[s.text] != "":
		return edit.Code(variables[s.text])
	}
	var parts []edit.Value
	for i, r := range s.text {
		if variable := variables[s.text[i:i+1]]; variable != "" {
			parts = append(parts, edit.Code(variable))
		} else {
			parts = append(parts, edit.String(string(r)))
		}
	}
	return edit.Concat(parts...)
}
