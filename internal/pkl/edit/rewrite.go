package edit

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"fleetgen/internal/pkl/syntax"
)

// Edit puts code around a span, which may be empty, and may delete what the span holds.
// Parentheses or a call around `new { ... }` hide its parent from Pkl; `if` and `let` do not.
type Edit struct {
	syntax.Span
	Before, After string
	Delete        bool
}

// Removal deletes a member in a [Rewrite]. The semicolon keeps its neighbours from joining into one expression.
func Removal(member syntax.Member) Edit { return Edit{Span: member.Span, Before: ";", Delete: true} }

// ErrEdits says that edits cannot be applied.
var ErrEdits = errors.New("the edits overlap, leave the source, or add a line")

// Rewrite applies edits and keeps all remaining text on its line, so that Pkl's messages about the result hold for
// the original. Edits may nest, but not within a deletion; of two with the same span the first is the outer.
func Rewrite(source string, edits []Edit) (string, error) {
	edits = slices.Clone(edits)
	for i, edit := range edits {
		if strings.ContainsAny(edit.Before+edit.After, "\r\n") || !edit.fits(source) {
			return "", ErrEdits
		}
		if edit.Delete {
			edits[i].Before += strings.Repeat("\n", strings.Count(edit.In(source), "\n"))
		}
	}
	return splice(source, edits)
}

func (e Edit) fits(source string) bool {
	return 0 <= e.Start && e.Start <= e.End && e.End <= len(source)
}

// replacement puts text in place of the bytes from start to end.
func replacement(start, end int, text string) Edit {
	return Edit{Span: syntax.Span{Start: start, End: end}, Before: text, Delete: true}
}

// splice applies edits, which it sorts in place. Every change to a source goes through it.
func splice(source string, edits []Edit) (string, error) {
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
	})
	var out strings.Builder
	rest, ok := spliceWithin(&out, source, syntax.Span{End: len(source)}, edits)
	if !ok || len(rest) > 0 {
		return "", ErrEdits
	}
	return out.String(), nil
}

// spliceWithin writes a span, and returns the edits that lie after it.
func spliceWithin(out *strings.Builder, source string, span syntax.Span, edits []Edit) (rest []Edit, ok bool) {
	written := span.Start
	for len(edits) > 0 && edits[0].End <= span.End {
		edit := edits[0]
		edits = edits[1:]
		if edit.Start < written {
			return nil, false
		}
		out.WriteString(source[written:edit.Start])
		out.WriteString(edit.Before)
		if !edit.Delete {
			edits, ok = spliceWithin(out, source, edit.Span, edits)
			if !ok {
				return nil, false
			}
		}
		out.WriteString(edit.After)
		written = edit.End
	}
	out.WriteString(source[written:span.End])
	return edits, true
}
