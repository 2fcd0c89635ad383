package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"unicode"
	"unicode/utf8"
)

// JSON encodes a result for programs. It may still reach a terminal, so what [Plain] spells out is escaped.
func JSON(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	// Only a string can hold a command, and there the escape changes nothing for a program.
	inert := commandWithin.ReplaceAll(text.Bytes(), []byte(`$1\u005b`))
	escaped := make([]byte, 0, len(inert))
	for rest := inert; ; {
		at := bytes.IndexFunc(rest, needsEscape)
		if at < 0 {
			return append(escaped, rest...), nil
		}
		r, size := utf8.DecodeRune(rest[at:])
		escaped = append(escaped, rest[:at]...)
		escaped = fmt.Appendf(escaped, `\u%04x`, r)
		rest = rest[at+size:]
	}
}

// needsEscape finds the control characters that the encoder lets through.
func needsEscape(r rune) bool {
	return r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r))
}
