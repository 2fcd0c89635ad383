package cli

import (
	"context"

	"fleetgen/internal/author/fix"
	"fleetgen/internal/fleet"
	"fleetgen/internal/report"
)

// applyFixes prints the source diff. Beside a format for programs, that goes to standard error.
func (l *lintCommand) applyFixes(ctx context.Context, target *fleet.Fleet) (*fleet.Fleet, error) {
	result, err := fix.Run(ctx, target, l.dryRun)
	if err != nil {
		return nil, err
	}
	out := l.console.stdout
	if l.format.value != "text" {
		out = l.console.stderr
	}
	out.print(out.style.SourceDiff(result.Edits))
	out.print(report.Linef("%s", report.FixSummary(result, l.dryRun)))
	return result.Fleet, nil
}
