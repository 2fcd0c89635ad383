package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// Document is one document of a YAML stream, or one value of a JSON file.
type Document struct {
	Line  int // where its content starts, from 1
	Value Value

	itemLines []int // where a List's items start, if that is known
}

// SyntaxError says why a file cannot be read. It quotes no value, since that may be a secret.
type SyntaxError struct {
	Line    int // from 1; 0 for the file as a whole
	Message string
}

func (e SyntaxError) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

// ReadDocuments reads YAML 1.1 or JSON as Kubernetes does, leaving out empty documents.
// Its errors are of type [SyntaxError].
func ReadDocuments(data []byte) ([]Document, error) { return readDocuments(data, false) }

// ReadLeniently is [ReadDocuments], within the same limits, for what Argo CD and Helm read themselves:
// the last of a repeated key wins, and text after a document's value is dropped.
func ReadLeniently(data []byte) ([]Document, error) { return readDocuments(data, true) }

func readDocuments(data []byte, lenient bool) ([]Document, error) {
	if len(data) > MaxFileSize {
		return nil, SyntaxError{Message: fmt.Sprintf("larger than the limit of %d MiB", MaxFileSize>>20)}
	}
	data, err := asUTF8(data)
	if err != nil {
		return nil, err
	}
	if estimateEntries(data) > MaxEntries {
		return nil, SyntaxError{Message: fmt.Sprintf("more than the limit of about %d entries; split the file", MaxEntries)}
	}
	texts, isJSON := splitJSON(data)
	if !isJSON {
		texts = splitYAML(data)
	}
	var documents []Document
	var aliases aliasBudget
	for _, text := range texts {
		text.lenient = lenient
		value, err := text.decode(&aliases)
		if err != nil {
			return nil, err
		}
		if value != nil {
			documents = append(documents, Document{Line: text.line, Value: value, itemLines: text.itemLines(value)})
		}
	}
	return documents, nil
}

func asUTF8(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		decoded, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(data)
		if err != nil || len(data)%2 != 0 {
			return nil, SyntaxError{Message: "not valid UTF-16; save the file as UTF-8"}
		}
		data = decoded
	}
	if bytes.IndexByte(data, '\r') >= 0 { // YAML reads all three kinds of line end alike
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		number := 0
		for line := range bytes.Lines(data) {
			if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
				return nil, SyntaxError{number, "not UTF-8 text; save the file as UTF-8"}
			}
		}
	}
	return bytes.TrimPrefix(data, []byte("\ufeff")), nil
}

// text is the source of one document.
type text struct {
	data    []byte
	before  int // how many lines of the file precede data
	line    int // of the first content
	isJSON  bool
	lenient bool
}

// splitJSON finds the values of a file that holds nothing but JSON objects and arrays.
func splitJSON(data []byte) (texts []text, isJSON bool) {
	if start := bytes.TrimSpace(data); len(start) == 0 || start[0] != '{' && start[0] != '[' {
		return nil, false
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	counted, before := 0, 0
	for {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return texts, errors.Is(err, io.EOF)
		}
		start := int(decoder.InputOffset()) - len(raw)
		before += bytes.Count(data[counted:start], []byte("\n"))
		counted = start
		texts = append(texts, text{data: raw, before: before, line: before + 1, isJSON: true})
	}
}

// splitYAML cuts at the lines that start or end a document, and drops what holds only comments.
func splitYAML(data []byte) (texts []text) {
	var current text
	start, offset, number := 0, 0, 0
	cut := func() {
		if current.line > 0 {
			current.data = data[start:offset]
			texts = append(texts, current)
		}
		current, start = text{before: number}, offset
	}
	for line := range bytes.Lines(data) {
		// Files joined with cat keep their byte-order marks.
		content := bytes.TrimPrefix(line, []byte("\ufeff"))
		isMarker := isMarker(content)
		if isMarker {
			cut()
			content = content[len("---"):]
		}
		if current.line == 0 {
			if rest := bytes.TrimLeft(content, " \t\n"); len(rest) > 0 && rest[0] != '#' && line[0] != '%' {
				current.line, current.before, start = number+1, number, offset+len(line)-len(content)
				if isMarker {
					start -= len("---")
				}
			}
		}
		offset += len(line)
		number++
	}
	cut()
	return texts
}

func isMarker(line []byte) bool {
	if !bytes.HasPrefix(line, []byte("---")) && !bytes.HasPrefix(line, []byte("...")) {
		return false
	}
	return len(line) == 3 || bytes.IndexByte([]byte(" \t\n#"), line[3]) >= 0
}
