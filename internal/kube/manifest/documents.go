package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// Document is one document of a YAML stream, or one value of a JSON file.
type Document struct {
	Line  int // where its content starts, from 1
	Value Value
	Text  []byte // from Line on, as UTF-8 with Unix line ends; nil for an item of a List

	itemLines []int // where a List's items start, if that is known
}

// ReadDocuments reads YAML 1.1 or JSON as Kubernetes does, leaving out empty documents.
// Its errors are of type [SyntaxError].
func ReadDocuments(data []byte) ([]Document, error) { return readDocuments(data, false) }

// ReadLeniently is [ReadDocuments], within the same limits, for what Argo CD and Helm read themselves:
// the last of a repeated key wins, and text after a document's value is dropped.
func ReadLeniently(data []byte) ([]Document, error) { return readDocuments(data, true) }

func readDocuments(data []byte, lenient bool) ([]Document, error) {
	if len(data) > MaxFileSize {
		return nil, overLimit(0, "larger than the limit of %d MiB", MaxFileSize>>20)
	}
	data, err := asUTF8(data)
	if err != nil {
		return nil, err
	}
	if estimateEntries(data) > MaxEntries {
		return nil, overLimit(0, "more than the limit of about %d entries; split the file", MaxEntries)
	}
	texts, isJSON := splitJSON(data)
	if !isJSON {
		texts = splitYAML(data)
	}
	var documents []Document
	aliases := aliasBudget{limit: MaxAliasSize}
	for _, text := range texts {
		text.lenient = lenient
		value, err := text.decode(&aliases)
		if err != nil {
			return nil, err
		}
		if value != nil {
			document := Document{Line: text.line, Value: value, Text: text.data, itemLines: text.itemLines(value)}
			documents = append(documents, document)
		}
	}
	return documents, nil
}

func asUTF8(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		decoded, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(data)
		if err != nil || len(data)%2 != 0 {
			return nil, SyntaxError{Fault: invalidUnicode, Message: "not valid UTF-16; save the file as UTF-8"}
		}
		data = decoded
	}
	if bytes.IndexByte(data, '\r') >= 0 { // YAML reads all three kinds of line end alike
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if !IsText(data) {
		for line := range linesOf(data) {
			if !IsText(line.raw) {
				return nil, SyntaxError{line.number, invalidUnicode, "not UTF-8 text; save the file as UTF-8"}
			}
		}
	}
	return bytes.TrimPrefix(data, []byte(byteOrderMark)), nil
}

// IsText reports whether data is UTF-8 without NUL bytes.
func IsText(data []byte) bool { return utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 }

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
