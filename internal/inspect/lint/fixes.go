package lint

import (
	"context"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/sources"
	"fleetgen/internal/inspect/lint/sourcerules"
)

// Fixes returns the remedies that no comment silences, for the selection's modules as the index has them.
func Fixes(
	ctx context.Context, f *fleet.Fleet, index *sources.Index, baseline fleet.Baseline,
) ([]sourcerules.Fix, error) {
	leaves, err := f.List()
	if err != nil {
		return nil, err
	}
	directives := newDirectives(index)
	input := sourcerules.Input{Fleet: f, Sources: index, Leaves: leaves, Baseline: baseline}
	input.Off = directives.offFor(leaves)
	all, err := sourcerules.Fixes(ctx, input)
	if err != nil {
		return nil, err
	}
	var fixes []sourcerules.Fix
	for _, fix := range all {
		// A shared override stays if any one of its places says so.
		fix.Overrides = slices.DeleteFunc(fix.Overrides, func(override sourcerules.Override) bool {
			return slices.ContainsFunc(override.Places, func(place sourcerules.Place) bool {
				return directives.silencedAt(fix.Finding.Rule, place.File, place.Line)
			})
		})
		if len(fix.Overrides) > 0 && len(directives.silence([]problem.Finding{fix.Finding})) > 0 {
			fixes = append(fixes, fix)
		}
	}
	return fixes, directives.readErr
}
