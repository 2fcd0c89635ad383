package syntax

import (
	"strconv"
	"strings"
)

const multilineQuotes = `"""`

// escapedCharacters holds what each letter means after a backslash.
var escapedCharacters = map[byte]rune{'n': '\n', 'r': '\r', 't': '\t', '"': '"', '\\': '\\'}

func (l *Lexer) scanString() Kind {
	pounds := l.skipWhile(func(r rune) bool { return r == '#' })
	quotes := multilineQuotes
	if !l.accept(quotes) {
		quotes = `"`
		if !l.accept(quotes) {
			return Broken
		}
	}
	closing := quotes + pounds
	escape := `\` + pounds
	for l.rest() != "" {
		switch {
		case l.accept(closing):
			return String
		case l.accept(escape):
			if !l.skipEscaped() {
				return Broken
			}
		case quotes != multilineQuotes && isLineBreak(rune(l.source[l.offset])):
			return Broken
		default:
			l.offset++
		}
	}
	return Broken
}

// skipEscaped passes what follows a backslash: one character, or a whole interpolation.
func (l *Lexer) skipEscaped() bool {
	if !l.accept("(") {
		l.offset = min(l.offset+1, len(l.source))
		return true
	}
	if l.depth == maxNesting {
		return false
	}
	l.depth++
	defer func() { l.depth-- }()
	for depth := 1; depth > 0; {
		switch token := l.Next(); {
		case token.Kind == End, token.Kind == Broken:
			return false
		case token.Text == "(":
			depth++
		case token.Text == ")":
			depth--
		}
	}
	return true
}

// Constant returns the value of a one-line string literal that has no interpolation.
func (t Token) Constant() (string, bool) {
	pounds, body, _ := strings.Cut(t.Text, `"`)
	if t.Kind != String || strings.HasPrefix(body, `""`) {
		return "", false
	}
	body = strings.TrimSuffix(body, `"`+pounds)
	var value strings.Builder
	for {
		plain, escaped, found := strings.Cut(body, `\`+pounds)
		value.WriteString(plain)
		if !found {
			return value.String(), true
		}
		char, rest, ok := unescape(escaped)
		if !ok {
			return "", false
		}
		value.WriteRune(char)
		body = rest
	}
}

func unescape(text string) (char rune, rest string, ok bool) {
	if digits, isCodePoint := strings.CutPrefix(text, "u{"); isCodePoint {
		digits, rest, ok = strings.Cut(digits, "}")
		code, err := strconv.ParseInt(digits, 16, 32)
		return rune(code), rest, ok && err == nil
	}
	if text == "" {
		return 0, "", false
	}
	char, ok = escapedCharacters[text[0]]
	return char, text[1:], ok
}
