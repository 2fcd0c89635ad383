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
	number, inItems, itemIndent := t.before, false, 0
	for line := range bytes.Lines(t.data) {
		number++
		content := bytes.TrimLeft(line, " ")
		indent := len(line) - len(content)
		switch content = bytes.TrimSpace(content); {
		case len(content) == 0 || content[0] == '#':
		case indent == 0 && content[0] != '-':
			inItems = bytes.HasPrefix(content, []byte("items:"))
		case inItems && content[0] == '-' && (lines == nil || indent == itemIndent):
			lines, itemIndent = append(lines, number), indent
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
		if token, err = decoder.Token(); token == "items" {
			break
		} else if err == nil {
			err = decoder.Decode(&raw)
		}
	}
	if token, err = decoder.Token(); err != nil || token != json.Delim('[') {
		return nil
	}
	number, counted := t.line, 0
	for decoder.More() && decoder.Decode(&raw) == nil {
		start := int(decoder.InputOffset()) - len(raw)
		number += bytes.Count(t.data[counted:start], []byte("\n"))
		lines, counted = append(lines, number), start
	}
	return lines
}
