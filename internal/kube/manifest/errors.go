package manifest

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// SyntaxError says why a file cannot be read. It quotes no value, since that may be a secret.
type SyntaxError struct {
	Line    int // from 1; 0 for the file as a whole
	Fault   Fault
	Message string
}

func (e SyntaxError) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

// Fault is the kind of a [SyntaxError], as a phrase that holds nothing from the file, not even a key.
type Fault string

// The faults that a caller may want to tell from the rest.
const (
	RepeatedKey Fault = "a key is given twice"
	OverLimit   Fault = "it is too large or too deeply nested"
)

const (
	invalidYAML    Fault = "invalid YAML"
	invalidUnicode Fault = "invalid Unicode"
	badAlias       Fault = "an alias has no usable anchor"
	trailingText   Fault = "text follows the end of a document"
)

// libraryErrors tells the faults apart by the YAML libraries' words, since their errors have no types.
// The first match counts. message replaces words that may quote a value.
var libraryErrors = []struct {
	words   *regexp.Regexp
	fault   Fault
	message string
}{
	{regexp.MustCompile(`map key`), "a key is no string",
		"a key is not text; quote a value that starts with {{"},
	{regexp.MustCompile(`^unknown anchor`), badAlias,
		"an alias names no anchor; quote a value that starts with *"},
	{regexp.MustCompile(`^cannot decode`), "a value does not fit its tag",
		"a value does not fit its !!tag"},
	{regexp.MustCompile(`^json: unsupported value`), "a number is not finite",
		"Kubernetes has no .inf or .nan; quote the value"},
	{regexp.MustCompile(`already set in map`), RepeatedKey, ""},
	{regexp.MustCompile(`anchor`), badAlias, ""},
	{regexp.MustCompile(`UTF-`), invalidUnicode, ""},
	{regexp.MustCompile(`control characters`), "it holds control characters", ""},
	{regexp.MustCompile(`tab character`), "a tab is used to indent", ""},
	{regexp.MustCompile(`cannot start any token`), "a tab or a reserved character starts a value", ""},
	{regexp.MustCompile(`unexpected end of stream`), "a quote is not closed", ""},
	{regexp.MustCompile(`did not find expected ','`), "a bracket is not closed, or a comma is missing", ""},
	{regexp.MustCompile(`could not find expected ':'`), "a key lacks its colon", ""},
	{regexp.MustCompile(`mapping values are not allowed`), "a colon or an indent is misplaced", ""},
}

var (
	libraryLine   = regexp.MustCompile(`^(?:unmarshal errors:\s+)?line (\d+): (.*)`)
	unquotedBrace = regexp.MustCompile(`[:-] +\{+[^{}:,]+\}+[^\s,\]}]`)
)

// explain restates an error of the YAML libraries with the file's line and without values.
func (t text) explain(err error) error {
	failure := SyntaxError{Line: t.line, Fault: invalidYAML, Message: strings.TrimPrefix(err.Error(), "yaml: ")}
	if found := libraryLine.FindStringSubmatch(failure.Message); found != nil {
		within, _ := strconv.Atoi(found[1])
		failure.Line = t.before + within
		failure.Message = found[2]
	}
	if strings.Contains(failure.Message, "max depth") {
		return tooDeep(failure.Line)
	}
	for _, known := range libraryErrors {
		if known.words.MatchString(failure.Message) {
			failure.Fault = known.fault
			failure.Message = cmp.Or(known.message, failure.Message)
			break
		}
	}
	failure.Message += t.hintNear(failure.Line)
	return failure
}

// hintNear names a mistake that is hard to see, on the line of an error or beside it.
func (t text) hintNear(errorLine int) (hint string) {
	for line := range linesOf(t.data) {
		number := t.before + line.number
		switch {
		case number < errorLine-1 || number > errorLine+1:
		case bytes.HasPrefix(line.text, []byte("\t")):
			hint = fmt.Sprintf("; line %d is indented with a tab, and YAML needs spaces", number)
		case bytes.Contains(line.raw, []byte("\u00a0")):
			hint = fmt.Sprintf("; line %d has a no-break space", number)
		case bytes.HasPrefix(line.raw, []byte("```")):
			hint = "; remove the Markdown fence"
		case unquotedBrace.Match(line.raw):
			hint = fmt.Sprintf("; line %d has a value that starts with {, and needs quotes", number)
		}
	}
	return hint
}
