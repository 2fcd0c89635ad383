package manifest

import (
	"bytes"
	"encoding/json"
)

// itemLines returns the lines on which a List's items start. It finds none in YAML's flow style.
func (t text) itemLines(value Value) []int {
	if _, hasItems := At(value, "items").([]Value); !hasItems {
		return nil
	}
	if t.isJSON {
		return t.jsonItemLines()
	}
	var lines []int
	inItems := false
	itemIndent := 0
	for line := range linesOf(t.data) {
		content := bytes.TrimSpace(line.text)
		switch {
		case len(content) == 0 || content[0] == '#':
		case line.indent == 0 && content[0] != '-':
			inItems = bytes.HasPrefix(content, []byte("items:"))
		case inItems && content[0] == '-' && (lines == nil || line.indent == itemIndent):
			lines = append(lines, t.before+line.number)
			itemIndent = line.indent
		}
	}
	return lines
}

func (t text) jsonItemLines() (lines []int) {
	decoder := json.NewDecoder(bytes.NewReader(t.data))
	var raw json.RawMessage
	var token json.Token
	_, err := decoder.Token() // the opening brace
	for err == nil {
		token, err = decoder.Token()
		if token == "items" {
			break
		}
		if err == nil {
			err = decoder.Decode(&raw)
		}
	}
	if token, err = decoder.Token(); err != nil || token != json.Delim('[') {
		return nil
	}
	number := t.line
	counted := 0
	for decoder.More() && decoder.Decode(&raw) == nil {
		start := int(decoder.InputOffset()) - len(raw)
		number += bytes.Count(t.data[counted:start], []byte("\n"))
		lines = append(lines, number)
		counted = start
	}
	return lines
}
