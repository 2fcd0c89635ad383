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

// AtEnd evaluates a condition whenever a body is evaluated, in a last member that defines nothing.
func AtEnd(body syntax.Body, condition string) edit.Edit {
	closingBrace := syntax.Span{Start: body.End - 1, End: body.End}
	return edit.Edit{Span: closingBrace, Before: "; when (" + condition + ") {}; "}
}
