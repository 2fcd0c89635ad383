package tmpl

import (
	"fmt"
	"strconv"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// writtenWithSingleBraces tells a tutorial's set from a real one, in which {name} is text that Argo CD
// leaves alone. Either the set is no template at all otherwise, or it has braces where none can be valid.
func writtenWithSingleBraces(spec manifest.Value) bool {
	template := manifest.At(spec, "template")
	for _, field := range []manifest.Value{
		manifest.At(template, "metadata", "name"),
		manifest.At(template, "metadata", "labels"),
		manifest.At(template, "spec", "destination"),
	} {
		if anyString(field, hasSingleBraces) {
			return true
		}
	}
	return manifest.At(spec, "goTemplate") != true && !anyString(template, hasTag) &&
		!anyString(manifest.At(spec, "templatePatch"), hasTag)
}

func anyString(value manifest.Value, test func(string) bool) (found bool) {
	eachString(value, nil, func(_ []string, text string) { found = found || test(text) })
	return found
}

// hasSingleBraces looks outside {{ }} only.
func hasSingleBraces(text string) bool {
	for text != "" {
		before, after, _ := strings.Cut(text, "{{")
		if _, _, found := nextBraces(before); found {
			return true
		}
		_, text, _ = strings.Cut(after, "}}")
	}
	return false
}

// nextBraces finds the first {name}, braces included. ${name} is a shell's, and {{name is a broken tag.
func nextBraces(text string) (start, end int, found bool) {
	for start = range len(text) {
		if text[start] != '{' || start > 0 && (text[start-1] == '$' || text[start-1] == '{') {
			continue
		}
		length := strings.IndexAny(text[start+1:], "{}\"':,\n")
		if length > 0 && text[start+1+length] == '}' {
			return start, start + length + 2, true
		}
	}
	return 0, 0, false
}

// writeText writes what stands between tags.
func (e *Engine) writeText(out *output, text string, row Row) {
	for e.singleBraces {
		start, end, found := nextBraces(text)
		if !found {
			break
		}
		name := strings.TrimSpace(text[start+1 : end-1])
		if value, known := e.parameter(row, name); known {
			e.bracesUsed.add(name)
			out.add(text[:start])
			out.add(value)
		} else {
			out.add(text[:end])
		}
		text = text[end:]
	}
	out.add(text)
}

// parameter looks a legacy name up, in the nested rows of Go mode too.
func (e *Engine) parameter(row Row, name string) (string, bool) {
	if value, isString := row[name].(string); isString || !e.Go() {
		return value, isString
	}
	if value, found := nested(row, strings.TrimPrefix(name, ".")); found {
		return value, true
	}
	if directory, index, indexed := strings.Cut(strings.TrimSuffix(name, "]"), "["); indexed {
		return nested(row, directory+".segments."+index)
	}
	return nested(row, name+".path")
}

func nested(value any, name string) (string, bool) {
	switch value := value.(type) {
	case string, bool, float64:
		return fmt.Sprint(value), name == ""
	case map[string]string:
		text, found := value[name]
		return text, found
	case []string:
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(value) {
			return value[i], true
		}
	case map[string]any:
		if whole, found := value[name]; found {
			return nested(whole, "")
		}
		if key, rest, dotted := strings.Cut(name, "."); dotted {
			return nested(value[key], rest)
		}
	}
	return "", false
}
