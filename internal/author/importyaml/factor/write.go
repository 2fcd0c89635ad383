package factor

import (
	"slices"
	"strings"
	"unicode/utf16"

	"fleetgen/internal/pkl/typegen"
)

const (
	lineWidth = 100 // that of `pkl format`
	maxInline = 3   // values in a block on one line
)

// writer lays out members as `pkl format` would leave them, down to the depth, about
// 40 levels, at which it starts to break up even `module.env`.
type writer struct {
	text   []byte
	bodies [][]*member // those that enclose the member being written
}

func moduleText(members []*member) []byte {
	w := writer{text: []byte("amends \"...\"\n")}
	for _, m := range append(declareTables(members), members...) {
		w.text = append(w.text, '\n')
		w.write(m, "")
	}
	return w.text
}

func (w *writer) line(parts ...string) {
	for _, part := range parts {
		w.text = append(w.text, part...)
	}
	w.text = append(w.text, '\n')
}

func (w *writer) write(m *member, indent string) {
	if m.local && m.value != nil {
		w.line(w.head(m), "\n  ", m.value.text)
		return
	}
	if text, isShort := w.inline(m, lineWidth-len(indent)); isShort {
		w.line(indent, text)
		return
	}
	if m.role == match && m.constructor != "" {
		w.line(indent, strings.TrimSuffix(w.head(m), " "+m.constructor))
		w.write(&member{constructor: m.constructor, members: m.members}, indent+"  ")
		return
	}
	head := w.head(m)
	if m.role == match && !fits(head+" {", lineWidth-len(indent)) {
		head = strings.Replace(head, " == ", "\n"+indent+"  == ", 1)
	}
	switch {
	case m.value != nil && !m.value.isString && strings.HasPrefix(m.value.text, verbatim):
		w.line(indent, strings.TrimPrefix(head+" "+verbatim, " "))
		text := strings.TrimSuffix(strings.TrimPrefix(m.value.text, verbatim+" text = "), " }")
		w.write(&member{role: property, name: "text", value: &scalar{text: text}}, indent+"  ")
		w.line(indent, "}")
	case m.value != nil && m.role == element:
		w.line(indent, m.value.block(indent))
	case m.value != nil:
		w.line(indent, head)
		w.line(indent, "  ", m.value.block(indent+"  "))
	case len(m.members) == 0:
		w.line(indent, head, " {}")
	default:
		w.line(indent, head, " {")
		w.bodies = append(w.bodies, m.members)
		for i, inner := range m.members {
			if indent == "" && i > 0 && m.name != "drop" && !m.local {
				w.line()
			}
			w.write(inner, indent+"  ")
		}
		w.bodies = w.bodies[:len(w.bodies)-1]
		w.line(indent, "}")
	}
}

// inline returns a member as one line, if it is simple and fits the width.
func (w *writer) inline(m *member, width int) (text string, isShort bool) {
	text = w.head(m)
	switch {
	case m.value != nil:
		text = strings.TrimPrefix(text+" "+m.value.source(), " ")
		return text, !m.value.isBlock() && fits(text, width)
	case len(m.members) == 0:
		return text + " {}", fits(text+" {}", width)
	case width < 0 || len(m.members) > maxInline && !isWordList(m.members):
		return "", false
	}
	w.bodies = append(w.bodies, m.members)
	defer func() { w.bodies = w.bodies[:len(w.bodies)-1] }()
	separator := " { "
	for _, inner := range m.members {
		// Blocks side by side are hard to tell apart.
		if len(m.members) > 1 && inner.value == nil {
			return "", false
		}
		part, isShort := w.inline(inner, width-len(" {  }")-1)
		if !isShort {
			return "", false
		}
		text, separator = text+separator+part, "; "
	}
	return text + " }", fits(text+" }", width)
}

func isWordList(members []*member) bool {
	return !slices.ContainsFunc(members, func(m *member) bool { return m.role != element })
}

// head is what comes before a member's value or its opening brace.
func (w *writer) head(m *member) string {
	var head string
	switch m.role {
	case element:
		if m.value == nil && m.constructor == "" {
			return "new"
		}
		return m.constructor
	case property:
		head = typegen.Identifier(m.name)
	case entry:
		head = "[" + m.key.source() + "]"
	case match:
		head = "[[" + w.receiver(m.name) + m.name + " == " + m.key.source() + "]]"
	}
	if m.local {
		head = "local " + head
	}
	if m.value != nil || m.constructor != "" {
		return strings.TrimSuffix(head+" = "+m.constructor, " ")
	}
	return head
}

// receiver is needed where a bare name would mean a property of an enclosing body.
func (w *writer) receiver(name string) string {
	for _, body := range w.bodies {
		if slices.ContainsFunc(body, func(m *member) bool { return m.role == property && m.name == name }) {
			return "this."
		}
	}
	return ""
}

// fits counts as the formatter does, in UTF-16.
func fits(text string, width int) bool {
	for _, r := range text {
		if width -= utf16.RuneLen(r); width < 0 {
			return false
		}
	}
	return true
}
