package edit

import (
	"errors"
	"testing"

	"fleetgen/internal/pkl/syntax"
)

func span(start, end int) syntax.Span { return syntax.Span{Start: start, End: end} }

func TestRewrite(t *testing.T) {
	edits := []Edit{
		{Span: span(0, 1), Before: "(", After: ")"},
		{Span: span(0, 2), Before: "[", After: "]"},
		{Span: span(2, 5), Before: ";", Delete: true},
		{Span: span(6, 6), Before: "!"},
	}
	if got, err := Rewrite("abc\nde", edits); got != "[(a)b];\ne!" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, bad := range []Edit{{Span: span(1, 3)}, {Span: span(3, 4)}, {Span: span(6, 7)}, {After: "\n"}} {
		if got, err := Rewrite("abc\nde", append(edits, bad)); !errors.Is(err, ErrEdits) {
			t.Errorf("%v: got %q", bad, got)
		}
	}
}
