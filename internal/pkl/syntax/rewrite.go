package syntax

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// Edit puts text around a span, which may be empty, and may delete what the span holds.
// Parentheses or a call around `new { ... }` hide its parent from Pkl; `if` and `let` do not.
type Edit struct {
	Span
	Before, After string // without line breaks
	Delete        bool
}

// Removal deletes a member. The semicolon keeps its neighbours from joining into one expression.
func Removal(member Member) Edit { return Edit{Span: member.Span, Before: ";", Delete: true} }

// ErrEdits says that edits cannot be applied.
var ErrEdits = errors.New("the edits overlap, leave the source, or add a line")

// Rewrite applies edits, and keeps all remaining text on its line. Edits may nest, but not within
// a deletion; of two with the same span the first is the outer.
func Rewrite(source string, edits []Edit) (string, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
	})
	var out strings.Builder
	rest, ok := rewriteWithin(&out, source, Span{0, len(source)}, edits)
	if !ok || len(rest) > 0 {
		return "", ErrEdits
	}
	return out.String(), nil
}

// rewriteWithin writes a span, and returns the edits that lie after it.
func rewriteWithin(out *strings.Builder, source string, span Span, edits []Edit) (rest []Edit, ok bool) {
	at := span.Start
	for len(edits) > 0 && edits[0].End <= span.End {
		edit := edits[0]
		if edit.Start < at || edit.End < edit.Start || strings.ContainsAny(edit.Before+edit.After, "\r\n") {
			return nil, false
		}
		out.WriteString(source[at:edit.Start])
		out.WriteString(edit.Before)
		if edits = edits[1:]; edit.Delete {
			out.WriteString(strings.Repeat("\n", strings.Count(edit.In(source), "\n")))
		} else if edits, ok = rewriteWithin(out, source, edit.Span, edits); !ok {
			return nil, false
		}
		out.WriteString(edit.After)
		at = edit.End
	}
	out.WriteString(source[at:span.End])
	return edits, true
}
