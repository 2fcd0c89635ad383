package edit

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Value is a right-hand side, an element or a key. The zero Value is no value.
// One that cannot be written carries its error to the function that is asked to write it.
type Value struct {
	kind           valueKind
	text           string   // a string's characters, or code
	interpolations []string // the code for each placeholder in a string
	object         *Member
	err            error
}

type valueKind int

const (
	noValue valueKind = iota
	stringValue
	codeValue
	objectValue
)

// These do not quote the value, which may be a secret.
var (
	errNoValue   = errors.New("no value is given")
	errNotUTF8   = errors.New("the text is not UTF-8")
	errNotNumber = errors.New("the value is not a number")
)

var jsonNumber = regexp.MustCompile(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?$`)

// String is text, whatever it holds.
func String(text string) Value {
	if !utf8.ValidString(text) {
		return Value{kind: stringValue, err: errNotUTF8}
	}
	return Value{kind: stringValue, text: text}
}

// Number is a number, with the digits that are given.
func Number(number json.Number) Value {
	if !jsonNumber.MatchString(string(number)) {
		return Value{kind: codeValue, err: errNotNumber}
	}
	return Code(string(number))
}

// Bool is true or false.
func Bool(value bool) Value { return Code(strconv.FormatBool(value)) }

// Null is null.
func Null() Value { return Code("null") }

// Code is an expression that is written as it is. Never build one from data.
func Code(expression string) Value { return Value{kind: codeValue, text: expression} }

// Object is `new class { members }`.
func Object(class string, members ...Member) Value {
	object := &Member{New: true, Class: class, Members: members}
	return Value{kind: objectValue, object: object, err: object.check()}
}

// Concat is one string of all the parts. It interpolates those that are not strings.
func Concat(parts ...Value) Value {
	joined := Value{kind: stringValue}
	var text strings.Builder
	for _, part := range parts {
		joined.err = cmp.Or(joined.err, part.check())
		if part.kind == stringValue {
			text.WriteString(part.text)
			joined.interpolations = append(joined.interpolations, part.interpolations...)
		} else {
			text.WriteString(placeholder)
			joined.interpolations = append(joined.interpolations, part.oneLine())
		}
	}
	joined.text = text.String()
	return joined
}

func (v Value) isSet() bool { return v.kind != noValue }

func (v Value) check() error {
	if !v.isSet() {
		return errNoValue
	}
	return v.err
}

// oneLine has no line break, unless it is code that has.
func (v Value) oneLine() string {
	switch v.kind {
	case stringValue:
		return oneLineString(v.text, v.interpolations)
	case objectValue:
		return new(printer).oneLine(*v.object)
	default:
		return v.text
	}
}

// isMultiLine reports whether the value reads better on several lines.
func (v Value) isMultiLine() bool {
	return strings.Contains(strings.Trim(v.text, "\n"), "\n")
}

// indented is like oneLine, but gives text of several lines as such.
func (v Value) indented(indent string) string {
	if v.kind == stringValue && v.isMultiLine() {
		return multiLineString(v.text, v.interpolations, indent)
	}
	return v.oneLine()
}
