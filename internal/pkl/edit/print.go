package edit

import (
	"slices"
	"strings"
	"unicode/utf16"
)

const (
	lineWidth     = 100  // that of `pkl format`
	defaultIndent = "  " // likewise
	maxInline     = 3    // values in a body on one line
)

// Format returns the lines of a module's member as `pkl format` would leave them.
// That holds down to about 40 levels, where the formatter starts to break up even `module.env`.
func Format(member Member) (string, error) {
	if err := member.check(); err != nil {
		return "", err
	}
	p := printer{level: defaultIndent}
	return p.lines(member, ""), nil
}

// printer lays out members that have been checked.
type printer struct {
	level     string   // one level of indentation
	inScope   []string // the names that the surrounding source declares
	enclosing []Member // those that are being written
	out       strings.Builder
}

func (p *printer) lines(m Member, indent string) string {
	p.out.Reset()
	p.write(m, indent)
	return p.out.String()
}

func (p *printer) line(parts ...string) {
	for _, part := range parts {
		p.out.WriteString(part)
	}
	p.out.WriteByte('\n')
}

func (p *printer) enter(m Member) { p.enclosing = append(p.enclosing, m) }

func (p *printer) leave() { p.enclosing = p.enclosing[:len(p.enclosing)-1] }

func (p *printer) write(m Member, indent string) {
	width := lineWidth - len(indent)
	if text, isShort := p.short(m, width); isShort {
		p.line(indent, text)
		return
	}
	if m.Value.kind == objectValue {
		object := *m.Value.object
		object.Step = m.Step
		object.Local = m.Local
		m = object
	}
	if m.Step.kind == predicateStep && m.isNew() {
		p.line(indent, p.address(m), " =")
		m.Step = Step{}
		p.write(m, indent+p.level)
		return
	}
	head := p.head(m)
	if m.Step.kind == predicateStep && IsPlainName(m.Step.name) && !fits(head+" {", width) {
		head = strings.Replace(head, " == ", "\n"+indent+p.level+"== ", 1)
	}
	switch {
	case m.Value.isSet() && m.Step.kind == elementStep:
		p.line(indent, m.Value.indented(indent))
	case m.Value.isSet():
		p.line(indent, head)
		p.line(indent, p.level, m.Value.indented(indent+p.level))
	case len(m.Members) == 0:
		p.line(indent, head, " {}")
	default:
		p.line(indent, head, " {")
		p.writeMembers(m, indent+p.level)
		p.line(indent, "}")
	}
}

func (p *printer) writeMembers(m Member, indent string) {
	p.enter(m)
	defer p.leave()
	for i, inner := range m.Members {
		if m.Spaced && i > 0 {
			p.line()
		}
		p.write(inner, indent)
	}
}

// short returns a member as one line, if it is simple and fits the width.
func (p *printer) short(m Member, width int) (text string, isShort bool) {
	if !isSimple(m) {
		return "", false
	}
	text = p.oneLine(m)
	return text, fits(text, width)
}

// isSimple reports whether a member would be easy to read on one line.
func isSimple(m Member) bool {
	if m.Value.isSet() {
		return !m.Value.isMultiLine()
	}
	if len(m.Members) > maxInline && !m.hasOnlyElements() {
		return false
	}
	for _, inner := range m.Members {
		// Bodies side by side are hard to tell apart.
		if len(m.Members) > 1 && !inner.Value.isSet() || !isSimple(inner) {
			return false
		}
	}
	return true
}

// oneLine returns a member as one line, however long.
func (p *printer) oneLine(m Member) string {
	head := p.head(m)
	switch {
	case m.Value.isSet():
		return strings.TrimPrefix(head+" "+m.Value.oneLine(), " ")
	case len(m.Members) == 0:
		return head + " {}"
	}
	p.enter(m)
	defer p.leave()
	parts := make([]string, len(m.Members))
	for i, inner := range m.Members {
		parts[i] = p.oneLine(inner)
	}
	return head + " { " + strings.Join(parts, "; ") + " }"
}

// head is what comes before a member's value or its opening brace.
func (p *printer) head(m Member) string {
	isElement := m.Step.kind == elementStep
	switch {
	case isElement && m.Value.isSet():
		return ""
	case isElement:
		return m.constructor()
	case m.Value.isSet():
		return p.address(m) + " ="
	case m.isNew():
		return p.address(m) + " = " + m.constructor()
	default:
		return p.address(m)
	}
}

func (p *printer) address(m Member) string {
	switch {
	case m.Local:
		return "local " + m.Step.String()
	case m.Step.kind == predicateStep && p.isShadowed(m.Step.name):
		return m.Step.spell("this.")
	default:
		return m.Step.String()
	}
}

// isShadowed reports whether a bare name in a predicate would mean something other than the element's field.
func (p *printer) isShadowed(name string) bool {
	return slices.Contains(p.inScope, name) ||
		slices.ContainsFunc(p.enclosing, func(m Member) bool { return m.hasProperty(name) })
}

// fits counts as the formatter does, in UTF-16.
func fits(text string, width int) bool {
	for _, r := range text {
		width -= utf16.RuneLen(r)
		if width < 0 {
			return false
		}
	}
	return true
}
