package manifest

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// readPlain reads what [isPlainYAML] knows, many times faster than the parser. It gives up at a literal block,
// and at a scalar whose type it is unsure of.
func readPlain(data []byte) (value Value, sure bool) {
	if !isPlainYAML(data) {
		return nil, false
	}
	reader := plainReader{tokens: plainTokens(data)}
	if len(reader.tokens) == 0 {
		return nil, false
	}
	value = reader.value()
	return value, !reader.unsure && len(reader.tokens) == 0
}

// plainToken is a list's dash, or the rest of a line.
type plainToken struct {
	column int
	isDash bool
	text   []byte
}

func plainTokens(data []byte) []plainToken {
	tokens := make([]plainToken, 0, bytes.Count(data, []byte("\n"))*5/4+1)
	for line := range linesOf(data) {
		text, column := line.text, line.indent
		for bytes.HasPrefix(text, []byte(dash)) {
			tokens = append(tokens, plainToken{column: column, isDash: true})
			text = text[len(dash):]
			column += len(dash)
		}
		if len(text) > 0 {
			tokens = append(tokens, plainToken{column: column, text: text})
		}
	}
	return tokens
}

type plainReader struct {
	tokens []plainToken // those not yet read
	unsure bool
}

// isAt reports whether the next token goes on with the list or map at a column.
func (r *plainReader) isAt(column int, isDash bool) bool {
	return !r.unsure && len(r.tokens) > 0 && r.tokens[0].column == column && r.tokens[0].isDash == isDash
}

func (r *plainReader) take() []byte {
	text := r.tokens[0].text
	r.tokens = r.tokens[1:]
	return text
}

func (r *plainReader) value() Value {
	first := r.tokens[0]
	if first.isDash {
		return r.list(first.column)
	}
	if _, _, isEntry := cutEntry(first.text); isEntry {
		return r.entries(first.column)
	}
	return r.scalar(r.take())
}

func (r *plainReader) list(column int) (items []Value) {
	for r.isAt(column, true) {
		r.take()
		items = append(items, r.value())
	}
	return items
}

func (r *plainReader) entries(column int) map[string]Value {
	entries := map[string]Value{}
	for r.isAt(column, false) {
		key, text, _ := cutEntry(r.take())
		if isQuoted(key) {
			key = key[1 : len(key)-1]
		}
		var value Value
		if len(text) > 0 {
			value = r.scalar(text)
		} else if r.isAt(column, true) || len(r.tokens) > 0 && r.tokens[0].column > column {
			value = r.value()
		}
		entries[string(key)] = value
	}
	return entries
}

func (r *plainReader) scalar(text []byte) Value {
	switch string(text) {
	case "true":
		return true
	case "false":
		return false
	case "null":
		return nil
	case "{}":
		return map[string]Value{}
	case "[]":
		return []Value{}
	}
	if isQuoted(text) {
		return string(text[1 : len(text)-1])
	}
	if isPlainString(text) {
		return string(text)
	}
	// The round trip fails for 0644 and +1, which YAML reads in its own way.
	number, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil || strconv.FormatInt(number, 10) != string(text) {
		r.unsure = true
	}
	return json.Number(text)
}

// isPlainString reports whether an unquoted scalar is certain to be that very string.
func isPlainString(text []byte) bool {
	if text[0] == '|' || text[len(text)-1] == ' ' {
		return false
	}
	if hasOnly(text, "") {
		return isWord(text)
	}
	// Every number and date starts with one of the first characters, and is made of the second.
	const firstOfOthers, allOfOthers = "+-.0123456789~<=", "+-.0123456789~<=_:, abcdefABCDEFoOxXtTzZ"
	return len(bytes.Trim(text[:1], firstOfOthers)) > 0 || len(bytes.Trim(text, allOfOthers)) > 0
}
