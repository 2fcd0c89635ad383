// Package lint finds what renders without an error and is still likely to be a mistake.
package lint

import (
	"context"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
)

// Input is what a check is given. Checks do not change it.
type Input struct {
	Fleet     *tree.Fleet
	Selection tree.Selection
	Leaves    []tree.Leaf    // the selected ones
	Render    *render.Render // of Leaves
	Options   render.Options // those of Render, for checks that evaluate again
	Out       string         // the output directory, absolute
	// Off holds the rules that nobody wants, so that a check can save their cost. Their findings are dropped anyway.
	Off map[Rule]bool
}

// Check applies one or more rules. It may report a cause once for each leaf, and need not mind silencing:
// findings that agree in rule, file, line and message become one.
type Check func(ctx context.Context, input *Input) ([]Finding, error)

// Finding is one likely mistake.
type Finding struct {
	Rule    Rule
	File    string    // absolute
	Line    int       // from 1; 0 when it cannot be known
	Message string    // one line, which names no leaf and no secret value
	Remedy  string    // whole sentences
	Leaves  []tree.ID // those that it affects; none for a file that no leaf uses
	Similar []string  // what the same line causes besides Message; Run fills it in

	computed bool // the message names rendered values, so one cause may give each leaf another
}

// Severity is that of the finding's rule.
func (f Finding) Severity() Severity { return f.Rule.Severity() }
