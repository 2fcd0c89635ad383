package sourcerules

import (
	"context"
	"maps"
	"slices"

	"fleetgen/internal/fleet"
)

// unchanged holds the leaves' modules that rendered the same bytes in a trial.
type unchanged map[string]bool

func (u unchanged) covers(modules ...*module) bool {
	return !slices.ContainsFunc(modules, func(m *module) bool {
		return slices.ContainsFunc(m.users, func(user user) bool { return !u[user.module] })
	})
}

// try runs a trial on the users of the edited modules. listen, unless nil, gets their results.
func (in *Input) try(
	ctx context.Context, trial fleet.Trial, edited []*module, listen func(fleet.TrialResult),
) (unchanged, error) {
	texts := map[string]string{}
	maps.Copy(texts, in.Sources.Drafts())
	maps.Copy(texts, trial.Sources)
	trial.Sources = texts
	trial.Modules = usersOf(edited...)
	same := unchanged{}
	err := in.Fleet.Try(ctx, in.Baseline, trial, func(result fleet.TrialResult) {
		same[result.Module] = result.Unchanged
		if listen != nil {
			listen(result)
		}
	})
	return same, err
}
