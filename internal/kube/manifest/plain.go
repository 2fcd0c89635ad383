package manifest

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Beyond these, the parser decides.
const (
	maxPlainKeyLength = 500 // YAML allows 1,024 characters
	maxPlainKeys      = 500 // in the maps that are open; each is compared with its siblings
)

const dash = "- "

// isPlainYAML reports whether data is certain to be one readable document, without parsing it.
// It knows only what Pkl usually writes: block maps and lists, scalars on one line, and literal blocks.
func isPlainYAML(data []byte) bool {
	if len(data) > MaxFileSize || estimateEntries(data) > MaxEntries || !isPrintable(data) {
		return false
	}
	o := outlines.Get().(*outline)
	defer outlines.Put(o)
	*o = outline{levels: o.levels[:0], keys: o.keys[:0], awaitsValue: true}
	for line := range linesOf(data) {
		if !o.add(line) {
			return false
		}
	}
	return true
}

// outlines are reused, since one takes more memory than the usual file.
var outlines = sync.Pool{New: func() any { return new(outline) }}

func isPrintable(data []byte) bool {
	for i := 0; i < len(data); i++ {
		if char := data[i]; char >= ' ' && char <= '~' || char == '\n' {
			continue
		}
		char, size := utf8.DecodeRune(data[i:])
		if char == utf8.RuneError || !unicode.IsPrint(char) {
			return false
		}
		i += size - 1
	}
	return true
}

// outline follows the nesting of a document. Its methods return false for whatever they are unsure of.
type outline struct {
	levels      []level  // the maps and lists that are open, outermost first
	keys        [][]byte // of those maps
	awaitsValue bool     // the last key or dash has none yet
	inBlock     bool
	blockIndent int // 0 until the block's first line
}

type level struct {
	column   int
	isList   bool
	firstKey int // in keys
}

func (o *outline) top() level { return o.levels[len(o.levels)-1] }

func (o *outline) add(line sourceLine) bool {
	if len(line.text) == 0 {
		return line.indent == 0 || o.inBlock && o.blockIndent > 0
	}
	if o.inBlock && o.blockIndent == 0 && line.indent > o.top().column {
		o.blockIndent = line.indent
	}
	if o.blockIndent > 0 && line.indent >= o.blockIndent {
		return true
	}
	o.inBlock = false
	o.blockIndent = 0

	text, column := line.text, line.indent
	for bytes.HasPrefix(text, []byte(dash)) {
		if !o.enter(column, true) {
			return false
		}
		o.awaitsValue = true
		text = text[len(dash):]
		column += len(dash)
	}
	key, value, isEntry := cutEntry(text)
	if !isEntry {
		return column > line.indent && o.scalar(text)
	}
	if !o.enter(column, false) || !o.addKey(key) {
		return false
	}
	o.awaitsValue = true
	return len(value) == 0 || o.scalar(value)
}

// cutEntry splits a map's entry. Its value is empty if it is on the lines below, or null.
func cutEntry(text []byte) (key, value []byte, isEntry bool) {
	for i, char := range text {
		switch {
		case char != ':':
		case i+1 == len(text):
			return text[:i], nil, !isQuoted(text)
		case text[i+1] == ' ':
			return text[:i], text[i+2:], !isQuoted(text)
		}
	}
	return text, nil, false
}

// enter finds or opens the map or list whose members start at column.
func (o *outline) enter(column int, isList bool) bool {
	// A list may stand at the column of the key that it belongs to.
	if len(o.levels) == 0 || o.awaitsValue && (column > o.top().column || column == o.top().column && isList) {
		o.levels = append(o.levels, level{column, isList, len(o.keys)})
		return len(o.levels) < MaxDepth
	}
	for len(o.levels) > 1 && (o.top().column > column || o.top().column == column && o.top().isList && !isList) {
		o.keys = o.keys[:o.top().firstKey]
		o.levels = o.levels[:len(o.levels)-1]
	}
	return o.top().column == column && o.top().isList == isList
}

func (o *outline) addKey(key []byte) bool {
	if isQuoted(key) {
		key = key[1 : len(key)-1]
	} else if !isWord(key) {
		return false
	}
	isRepeated := slices.ContainsFunc(o.keys[o.top().firstKey:], func(other []byte) bool {
		return bytes.Equal(key, other)
	})
	o.keys = append(o.keys, key)
	return !isRepeated && len(key) <= maxPlainKeyLength && len(o.keys) <= maxPlainKeys
}

func (o *outline) scalar(text []byte) bool {
	o.awaitsValue = false
	switch string(text) {
	case "", "-":
		return false
	case "{}", "[]":
		return true
	case "|", "|-", "|+":
		o.inBlock = true
		return true
	}
	if text[0] == '\'' {
		return isQuoted(text)
	}
	// Kubernetes has no .inf or .nan.
	if unsigned := bytes.TrimLeft(text, "+-"); len(unsigned) >= len(".inf") && unsigned[0] == '.' {
		if word := strings.ToLower(string(unsigned[:len(".inf")])); word == ".inf" || word == ".nan" {
			return false
		}
	}
	return strings.IndexByte(" ?:,[]{}#&*!|>\"%@`", text[0]) < 0 && !bytes.HasPrefix(text, []byte("- ")) &&
		!bytes.Contains(text, []byte(": ")) && !bytes.Contains(text, []byte(" #")) && text[len(text)-1] != ':'
}

// isQuoted reports whether text is in single quotes, and holds no others.
func isQuoted(text []byte) bool {
	return len(text) >= 2 && text[0] == '\'' && bytes.IndexByte(text[1:], '\'') == len(text)-2
}
