package edit

import (
	"strings"

	"fleetgen/internal/pkl/syntax"
)

// appending adds a member at the end of the body, in the layout that the body has.
func (b body) appending(member Member) Edit {
	p := &printer{level: b.level, inScope: b.inScope}
	if b.braces.Empty() {
		end := len(b.source)
		return b.writing(end, end, blankLineAfter(b.source)+p.lines(member, ""))
	}
	closing := b.braces.End - 1
	if startsLine(b.source, closing) {
		at := lineStart(b.source, closing)
		return b.writing(at, at, p.lines(member, b.memberIndent()))
	}
	if len(b.members) > 0 {
		at := b.members[len(b.members)-1].End
		return b.writing(at, at, "; "+p.oneLine(member))
	}
	at := len(strings.TrimRight(b.source[:closing], spaces))
	// Empty braces open up for a long member, unless they stand within a longer line.
	_, isShort := p.short(member, lineWidth-len(" {  }")-(b.braces.Start-lineStart(b.source, closing)))
	if isShort || !endsLine(b.source, b.braces.End) {
		return b.writing(at, closing, " "+p.oneLine(member)+" ")
	}
	return b.writing(at, closing, "\n"+p.lines(member, b.memberIndent())+indentAt(b.source, closing))
}

// memberIndent is the indentation for a new line between the braces.
func (b body) memberIndent() string {
	for _, member := range b.members {
		if startsLine(b.source, member.Start) {
			return indentAt(b.source, member.Start)
		}
	}
	return indentAt(b.source, b.braces.End-1) + b.level
}

// replacing changes the right-hand side of a member, or the bodies that stand in its place.
func (b body) replacing(index int, value Value) Edit {
	member := b.members[index]
	old := member.Value
	lead := ""
	if old.Empty() {
		old = syntax.Span{Start: member.Bodies[0].Start, End: member.End}
		lead = "= "
	} else if member.Kind == syntax.Element && index > 0 && b.touchesNext(index-1) {
		lead = "; "
	}
	start := old.Start
	indent := indentAt(b.source, start)
	isOnOwnLine := lead == "" && startsLine(b.source, start)
	if !isOnOwnLine {
		indent += b.level
	}
	if comments := b.keptComments(old, indent); comments != "" {
		switch {
		case isOnOwnLine:
			comments = strings.TrimSpace(comments)
		case lead == "":
			start = len(strings.TrimRight(b.source[:start], spaces))
		}
		lead = strings.TrimSpace(lead) + comments + "\n" + indent
	}
	text := value.oneLine()
	if endsLine(b.source, old.End) {
		text = value.indented(indent)
	}
	if b.touchesNext(index) {
		text += ";"
	}
	return b.writing(start, old.End, lead+text)
}

// removing deletes a member, with the lines or the semicolon that only it needed.
func (b body) removing(index int) Edit {
	source := b.source
	start := b.members[index].Start
	end := b.members[index].End
	// From before to after is the member with the spaces and semicolons on both sides.
	before := len(strings.TrimRight(source[:start], separators))
	after := len(source) - len(strings.TrimLeft(source[end:], separators))
	isFirstOnLine := before == lineStart(source, start)
	isLastOnLine := index+1 == len(b.members) || strings.Contains(source[end:b.members[index+1].Start], "\n")
	switch {
	case b.holdsOnly(start, end):
		return replacement(b.braces.Start, b.braces.End, "{}")
	case isFirstOnLine && isBlank(restOfLine(source, after)):
		return b.removingLines(before, after+len(restOfLine(source, after)))
	case isFirstOnLine:
		return replacement(start, after, "")
	case isLastOnLine:
		return replacement(before, len(strings.TrimRight(source[:after], spaces)), "")
	case index > 0 && b.touchesNext(index-1):
		return replacement(before, after, "; ")
	default:
		return replacement(start, after, "")
	}
}

// removingLines deletes whole lines, and a blank line beside them that would no longer stand between two things.
func (b body) removingLines(start, end int) Edit {
	above := ""
	if strings.HasSuffix(b.source[:start], "\n") {
		above = b.source[lineStart(b.source, start-1):start]
	}
	below := restOfLine(b.source, end)
	isFirst := above == "" || !b.braces.Empty() && isBlank(b.source[b.braces.Start+1:start])
	isLast := below == "" || strings.HasPrefix(strings.TrimSpace(below), "}")
	switch {
	case isBlank(above) && above != "" && (isLast || isBlank(below)):
		start -= len(above)
	case isFirst && isBlank(below):
		end += len(below)
	}
	return replacement(start, end, "")
}

// holdsOnly reports whether there is nothing else between the braces, not even a comment.
func (b body) holdsOnly(start, end int) bool {
	if b.braces.Empty() {
		return false
	}
	rest := b.source[b.braces.Start+1:start] + b.source[end:b.braces.End-1]
	return strings.Trim(rest, separators+"\r\n") == ""
}

// touchesNext reports whether neither a line break nor a semicolon comes before the next member.
// After an edit, the two could then read as one expression.
func (b body) touchesNext(index int) bool {
	return index+1 < len(b.members) && !separates(b.source[b.members[index].End:b.members[index+1].Start])
}

// writing is a replacement whose lines end as the module's do.
func (b body) writing(start, end int, text string) Edit {
	if strings.HasSuffix(restOfLine(b.source, 0), "\r\n") {
		text = strings.ReplaceAll(lineBreaks.Replace(text), "\n", "\r\n")
	}
	return replacement(start, end, text)
}
