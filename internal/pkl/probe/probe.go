// Package probe writes the Pkl that makes a copy of a module report on its own evaluation, and reads the reports.
//
// A probe either sends a signal, which arrives as a trace with the module's result, or asks a resource reader,
// which can answer while Pkl waits. No probe adds a line, so Pkl's errors still point at the user's.
package probe

import (
	"fmt"

	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/syntax"
)

// OnEvaluation sends a signal whenever an expression is evaluated.
// It uses `if`, because parentheses or a call would hide the parent of a `new { ... }` from Pkl.
func OnEvaluation(expression syntax.Span, signal string) edit.Edit {
	return edit.Edit{Span: expression, Before: " if (!" + Send(signal) + ") null else "}
}

// Inspect evaluates a condition on the value of an expression, which it calls name, and passes the value on.
func Inspect(expression syntax.Span, name, condition string) edit.Edit {
	before := fmt.Sprintf("((%[1]s) -> if (%[2]s) %[1]s else %[1]s).apply(", name, condition)
	return edit.Edit{Span: expression, Before: before, After: ")"}
}

// OnBody evaluates a condition, which must be true, whenever a body is applied. It is in the scope around the body.
// Pkl puts properties before entries unless the body has a generator, so a body with entries gets it in a key.
func OnBody(body syntax.Body, condition string) edit.Edit {
	for _, member := range body.Members {
		if member.Kind == syntax.Entry {
			return edit.Edit{Span: member.Key, Before: " if (!(" + condition + ")) null else "}
		}
	}
	opening := syntax.Span{Start: body.Start, End: max(body.Start+1, body.Parameters.End)}
	return edit.Edit{Span: opening, After: " when (!(" + condition + ")) {}; "}
}
