// Package overrides finds the parts of a fleet's sources that do nothing, or not what they seem to.
//
// One pass evaluates a copy of the sources with probes in it. What is then said to be removable or
// movable is first removed or moved in another copy, and must render the same bytes.
package overrides

import (
	"context"
	"slices"

	"fleetgen/internal/inspect/lint"
)

// Check applies the rules on sources. It judges a module only if every leaf that uses it is selected.
func Check(ctx context.Context, input *lint.Input) ([]lint.Finding, error) {
	fleet, err := loadSources(input)
	if err != nil {
		return nil, err
	}
	probes := &probeSet{}
	var rules []func() []lint.Finding
	for _, rule := range []struct {
		name  lint.Rule
		plant func(*probeSet, *sources) func() []lint.Finding
	}{
		{lint.DeadPredicate, deadPredicates},
		{lint.MistypedKey, mistypedKeys},
		{lint.SwallowedDefault, swallowedDefaults},
		{lint.SkippedSymlink, skippedSymlinks},
	} {
		if !input.Off[rule.name] {
			rules = append(rules, rule.plant(probes, fleet))
		}
	}
	var repeats []watched
	if !input.Off[lint.RedundantOverride] {
		repeats = plantRepeats(probes, fleet)
	}
	trials := newTrials(input)
	if err := probes.run(ctx, trials); err != nil {
		return nil, err
	}

	findings := fleet.unused()
	for _, conclude := range rules {
		findings = append(findings, conclude()...)
	}
	redundant, err := redundantOverrides(ctx, trials, repeats)
	if err != nil {
		return nil, err
	}
	var shared []lint.Finding
	if !input.Off[lint.BelongsInParent] {
		if shared, err = sharedOverrides(ctx, trials, fleet, repeats); err != nil {
			return nil, err
		}
	}
	return slices.Concat(findings, redundant, shared), nil
}
