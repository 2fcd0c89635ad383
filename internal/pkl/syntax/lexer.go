// Package syntax reads the structure of Pkl source text, without evaluating it.
package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind classifies a token.
type Kind int

// The kinds of token.
const (
	End     Kind = iota // the end of the source
	Word                // an identifier, a keyword, or a run of digits
	String              // a whole literal, with its delimiters and interpolations
	Comment             // a line, block or doc comment, or a shebang
	Symbol              // any other single character
	Broken              // a string, comment or quoted identifier that is never closed, or nests too deeply
)

const byteOrderMark = "\uFEFF"

// Token is a piece of source text.
type Token struct {
	Kind   Kind
	Text   string
	Offset int // in bytes
	Line   int // from 1
}

// Lexer splits source into tokens. It accepts any input: judging syntax is left to Pkl.
type Lexer struct {
	source  string
	offset  int
	line    int
	counted int         // the offset up to which line is right
	depth   int         // of the interpolations that are open
	observe func(Token) // if set, sees each token as it ends, within interpolations too
}

// NewLexer starts at the top of source, after any byte-order mark.
func NewLexer(source string) *Lexer {
	lexer := &Lexer{source: source, line: 1}
	lexer.accept(byteOrderMark)
	return lexer
}

// Next returns the next token, and End for ever after the last.
func (l *Lexer) Next() Token {
	for l.offset < len(l.source) && isSpace(rune(l.source[l.offset])) {
		l.offset++
	}
	start := l.offset
	l.line += strings.Count(l.source[l.counted:start], "\n")
	l.counted = start
	line := l.line // an interpolation moves l.line on
	kind := l.scan()
	token := Token{Kind: kind, Text: l.source[start:l.offset], Offset: start, Line: line}
	if l.observe != nil && kind != End {
		l.observe(token)
	}
	return token
}

func (l *Lexer) scan() Kind {
	first, size := utf8.DecodeRuneInString(l.rest())
	switch {
	case size == 0:
		return End
	case l.accept("//"), l.accept("#!"):
		line, _, _ := strings.Cut(l.rest(), "\n")
		line, _, _ = strings.Cut(line, "\r")
		l.offset += len(line)
		return Comment
	case l.accept("/*"):
		return l.scanBlockComment()
	case l.accept("`"):
		l.skipWhile(func(r rune) bool { return r != '`' && !isLineBreak(r) })
		if !l.accept("`") {
			return Broken
		}
		return Word
	case first == '"', first == '#':
		return l.scanString()
	case isWordPart(first):
		l.skipWhile(isWordPart)
		return Word
	default:
		l.offset += size
		return Symbol
	}
}

// Block comments do not nest.
func (l *Lexer) scanBlockComment() Kind {
	_, after, closed := strings.Cut(l.rest(), "*/")
	l.offset = len(l.source) - len(after)
	if !closed {
		return Broken
	}
	return Comment
}

func (l *Lexer) rest() string { return l.source[l.offset:] }

func (l *Lexer) accept(text string) bool {
	found := strings.HasPrefix(l.rest(), text)
	if found {
		l.offset += len(text)
	}
	return found
}

func (l *Lexer) skipWhile(wanted func(rune) bool) string {
	start := l.offset
	l.offset = len(l.source) - len(strings.TrimLeftFunc(l.rest(), wanted))
	return l.source[start:l.offset]
}

func isLineBreak(r rune) bool { return r == '\n' || r == '\r' }

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\f' || isLineBreak(r) }

func isWordPart(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' || r == '$'
	}
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
}
