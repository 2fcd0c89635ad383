package manifest

import (
	"bytes"
	"iter"
)

const (
	byteOrderMark = "\ufeff"
	markerLength  = len("---")
)

// sourceLine is one line of YAML text.
type sourceLine struct {
	number int    // from 1
	offset int    // of its first byte
	raw    []byte // with its line break
	indent int
	text   []byte // without the indent and the line break
}

func linesOf(data []byte) iter.Seq[sourceLine] {
	return func(yield func(sourceLine) bool) {
		var line sourceLine
		for raw := range bytes.Lines(data) {
			line.number++
			line.offset += len(line.raw)
			line.raw = raw
			unindented := bytes.TrimLeft(raw, " ")
			line.indent = len(raw) - len(unindented)
			line.text = bytes.TrimSuffix(unindented, []byte("\n"))
			if !yield(line) {
				return
			}
		}
	}
}

// unmarked is the line without a byte-order mark, which files that were joined with cat keep in their middle.
func (l sourceLine) unmarked() []byte { return bytes.TrimPrefix(l.raw, []byte(byteOrderMark)) }

// isMarker reports whether the line starts or ends a document.
func (l sourceLine) isMarker() bool {
	line := l.unmarked()
	if !bytes.HasPrefix(line, []byte("---")) && !bytes.HasPrefix(line, []byte("...")) {
		return false
	}
	return len(line) == markerLength || bytes.IndexByte([]byte(" \t\r\n#"), line[markerLength]) >= 0
}

// hasContent reports whether the line holds more than a marker, a comment or a directive.
func (l sourceLine) hasContent() bool {
	rest := l.unmarked()
	if l.isMarker() {
		rest = rest[markerLength:]
	}
	rest = bytes.TrimLeft(rest, " \t\r\n")
	return len(rest) > 0 && rest[0] != '#' && l.raw[0] != '%'
}

// splitYAML cuts at the lines that start or end a document, and drops what holds only comments.
func splitYAML(data []byte) (texts []text) {
	var current text // its line is 0 until it has content
	start := 0
	endAt := func(end int) {
		if current.line > 0 {
			current.data = data[start:end]
			texts = append(texts, current)
		}
		current = text{}
	}
	for line := range linesOf(data) {
		if line.isMarker() {
			endAt(line.offset)
		}
		if current.line == 0 && line.hasContent() {
			current = text{line: line.number, before: line.number - 1}
			start = line.offset + len(line.raw) - len(line.unmarked())
		}
	}
	endAt(len(data))
	return texts
}

// CutFirstDocument returns the text of a stream's first document, even an empty one, and whether another has content.
// It is for files of which Argo CD reads no more, so that a mistake further down does not count.
func CutFirstDocument(data []byte) (first []byte, more bool) {
	end := -1
	started := false
	for line := range linesOf(data) {
		if line.isMarker() && started && end < 0 {
			end = line.offset
		}
		if line.hasContent() && end >= 0 {
			return data[:end], true
		}
		started = started || line.isMarker() || line.hasContent()
	}
	return data, false
}
