package manifest

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxSimpleKey stays clear of the 1,024 characters within which YAML wants a key's colon.
const maxSimpleKey = 1000

// AppendYAML appends a value as one block-style document with sorted keys.
// YAML 1.1 and 1.2 readers get the same data back, but for bytes that are not UTF-8.
func AppendYAML(out []byte, value Value) []byte {
	if text, isText := value.(string); isText {
		return append(appendString(out, text), '\n')
	}
	return appendValue(out, value, 0)
}

// appendValue continues a line that is already indented, and ends the last one.
func appendValue(out []byte, value Value, indent int) []byte {
	switch value := value.(type) {
	case map[string]Value:
		if len(value) == 0 {
			return append(out, "{}\n"...)
		}
		for i, key := range Keys(value) {
			if i > 0 {
				out = appendIndent(out, indent)
			}
			out = appendField(out, key, value[key], indent)
		}
		return out
	case []Value:
		if len(value) == 0 {
			return append(out, "[]\n"...)
		}
		for i, item := range value {
			if i > 0 {
				out = appendIndent(out, indent)
			}
			out = appendValue(append(out, "- "...), item, indent+2)
		}
		return out
	case string:
		if fitsBlock(value) {
			return appendBlock(out, value, indent)
		}
		out = appendString(out, value)
	case nil:
		out = append(out, "null"...)
	case json.Number:
		out = append(out, value...)
	case bool:
		out = strconv.AppendBool(out, value)
	default:
		panic(fmt.Sprintf("a %T is no manifest.Value", value))
	}
	return append(out, '\n')
}

func appendField(out []byte, key string, value Value, indent int) []byte {
	start := len(out)
	out = appendString(out, key)
	if len(out)-start > maxSimpleKey {
		out = appendString(append(out[:start], "? "...), key)
		out = appendIndent(append(out, '\n'), indent)
	}
	if fields, _ := value.(map[string]Value); len(fields) > 0 {
		return appendValue(appendIndent(append(out, ":\n"...), indent+2), value, indent+2)
	}
	if items, _ := value.([]Value); len(items) > 0 {
		return appendValue(appendIndent(append(out, ":\n"...), indent), value, indent)
	}
	return appendValue(append(out, ": "...), value, indent+2)
}

func appendIndent(out []byte, indent int) []byte {
	for range indent {
		out = append(out, ' ')
	}
	return out
}

func appendString(out []byte, text string) []byte {
	if isPlain(text) {
		return append(out, text...)
	}
	// Go's escapes are all YAML's too, once \x cannot stand for a stray byte.
	return strconv.AppendQuote(out, strings.ToValidUTF8(text, "\ufffd"))
}

// isPlain extends [isWord] to what URLs, paths and phrases hold.
func isPlain(text string) bool {
	if !strings.ContainsAny(text, ":=@+ ") {
		return isWord([]byte(text))
	}
	if last := text[len(text)-1]; last == ':' || last == ' ' || strings.Contains(text, ": ") {
		return false
	}
	return hasOnly([]byte(text), "0123456789-./_:=@+ ")
}

// fitsBlock admits only the texts that a block holds without indicators or trailing blanks.
func fitsBlock(text string) bool {
	return strings.Contains(text, "\n") && text[0] > ' ' && utf8.ValidString(text) &&
		!strings.HasSuffix(text, "\n\n") && !strings.HasSuffix(text, " ") && !strings.Contains(text, " \n") &&
		!strings.ContainsFunc(text, func(char rune) bool { return char != '\n' && !strconv.IsPrint(char) })
}

func appendBlock(out []byte, text string, indent int) []byte {
	text, endsLine := strings.CutSuffix(text, "\n")
	out = append(out, '|')
	if !endsLine {
		out = append(out, '-')
	}
	for line := range strings.SplitSeq(text, "\n") {
		out = append(out, '\n')
		if line != "" {
			out = append(appendIndent(out, indent), line...)
		}
	}
	return append(out, '\n')
}
