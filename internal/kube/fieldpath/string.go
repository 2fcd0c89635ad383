package fieldpath

import (
	"strconv"
	"strings"
)

// String is the form that [Parse] reads. The empty path is the empty string.
func (p Path) String() string {
	var text strings.Builder
	for i, step := range p {
		if step.Kind == Key && isBare(step.Key, keyMarks) {
			if i > 0 {
				text.WriteByte('.')
			}
			text.WriteString(step.Key)
			continue
		}
		text.WriteString("[" + step.bracketed() + "]")
	}
	return text.String()
}

func (s Step) bracketed() string {
	switch s.Kind {
	case Key:
		return strconv.Quote(s.Key)
	case Index:
		return strconv.Itoa(s.Index)
	case Match:
		conditions := make([]string, len(s.Match))
		for i, condition := range s.Match {
			conditions[i] = quoteIfNeeded(condition.Key) + "=" + quoteIfNeeded(condition.Value)
		}
		return strings.Join(conditions, ",")
	}
	return "*"
}

// What may stand unquoted, beside ASCII letters and digits.
const (
	keyMarks       = "_-"
	conditionMarks = "_-./:@+"
)

func isBare(text, marks string) bool {
	for _, char := range text {
		plain := char >= 'a' && char <= 'z' || char >= 'A' && char <= 'Z' || char >= '0' && char <= '9'
		if !plain && !strings.ContainsRune(marks, char) {
			return false
		}
	}
	return text != ""
}

func quoteIfNeeded(text string) string {
	if isBare(text, conditionMarks) {
		return text
	}
	return strconv.Quote(text)
}

// Child is the path one step further. It shares no memory with p.
func (p Path) Child(step Step) Path {
	return append(p[:len(p):len(p)], step)
}
