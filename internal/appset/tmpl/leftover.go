package tmpl

import (
	"strings"

	"fleetgen/internal/kube/manifest"
)

// NoValue is what a Go template prints for a missing key.
const NoValue = "<no value>"

// Leftover is a parameter that was not filled in.
type Leftover struct {
	Field string // such as spec.source.path
	Text  string // a tag, such as {{cluster}}, or NoValue
}

// Leftovers lists the unresolved parameters in a rendered value, in field order.
// In Go mode a {{x}} in the result is not one: it was escaped on purpose, or is a parameter's value.
func (e *Engine) Leftovers(value manifest.Value) []Leftover {
	var found []Leftover
	eachString(value, nil, func(path []string, text string) {
		if e.Go() {
			if strings.Contains(text, NoValue) {
				found = append(found, Leftover{joinPath(path), NoValue})
			}
			return
		}
		for {
			_, after, _ := strings.Cut(text, "{{")
			tag, after, closed := strings.Cut(after, "}}")
			if !closed {
				return
			}
			found = append(found, Leftover{joinPath(path), "{{" + tag + "}}"})
			text = after
		}
	})
	return found
}

// eachString visits strings and map keys, in order.
func eachString(value manifest.Value, path []string, visit func(path []string, text string)) {
	switch value := value.(type) {
	case string:
		visit(path, value)
	case []manifest.Value:
		for i, entry := range value {
			eachString(entry, append(path, indexStep(i)), visit)
		}
	case map[string]manifest.Value:
		for _, key := range sortedKeys(value) {
			visit(path, key)
			eachString(value[key], append(path, key), visit)
		}
	}
}
