package tmpl

import (
	"fmt"
	"strings"
)

// legacy replaces each {{key}} whose parameter is a string. It needs no parsing worth keeping.
func (e *Engine) legacy(text string, row Row, spent *budget) (string, error) {
	out := output{spent: spent}
	rest := text
	for tagged := hasTag(text); tagged; {
		before, after, opened := strings.Cut(rest, "{{")
		if !opened {
			break
		}
		tag, after, closed := strings.Cut(after, "}}")
		if !closed {
			return "", fmt.Errorf("a {{ has no closing }} in %s", excerpt(text))
		}
		e.writeText(&out, before, row)
		key := strings.TrimSpace(tag)
		if value, isString := row[key].(string); isString && key != "" {
			out.add(value)
		} else {
			out.add(rest[len(before) : len(rest)-len(after)])
		}
		rest = after
	}
	e.writeText(&out, rest, row)
	return out.text.String(), out.err
}

// hasTag reports whether one line holds {{ and then }}. Argo CD leaves other strings alone.
func hasTag(text string) bool {
	for line := range strings.Lines(text) {
		if _, after, opened := strings.Cut(line, "{{"); opened && strings.Contains(after, "}}") {
			return true
		}
	}
	return false
}

// excerpt quotes the start of a template for a message.
func excerpt(text string) string {
	const limit = 80
	if len(text) > limit {
		return fmt.Sprintf("%q...", strings.ToValidUTF8(text[:limit], ""))
	}
	return fmt.Sprintf("%q", text)
}
