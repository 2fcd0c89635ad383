package expand

import (
	"cmp"
	"context"
	"slices"

	"fleetgen/internal/base/problem"
)

// Sets generates the sets' Applications. If any set fails there are none, and the error lists every set's problems.
func Sets(ctx context.Context, sets []Set, options Options) (Expansion, error) {
	options.MaxApplications = cmp.Or(max(options.MaxApplications, 0), DefaultMaxApplications)
	options.Clusters = asSecrets(options.Clusters)
	common := &sharedState{Options: options}
	var expansion Expansion
	var problems problem.List
	type name struct{ namespace, name string }
	declared, owners := map[name]*run{}, map[name]*run{}
	for _, set := range sets {
		r := newRun(common, set)
		if earlier := declared[name{r.info.Namespace, r.info.Name}]; earlier != nil {
			r.failf("it is declared twice; the other is at %s", earlier.location())
			problems = append(problems, r.problems...)
			continue
		}
		declared[name{r.info.Namespace, r.info.Name}] = r
		apps := r.expand(ctx)
		if err := ctx.Err(); err != nil {
			return Expansion{}, err
		}
		for _, app := range apps {
			if owner := owners[name{app.ID.Namespace, app.ID.Name}]; owner != nil {
				r.failf("%s: duplicate name %q: ApplicationSet %s (%s) generates it too, and only one can own it",
					app.origin, app.ID.Name, owner.info.Name, owner.location())
			}
			owners[name{app.ID.Namespace, app.ID.Name}] = r
			expansion.Applications = append(expansion.Applications, Application{
				Name: app.ID.Name, Namespace: app.ID.Namespace,
				Set: r.info.Name, SetNamespace: r.info.Namespace, Fields: app.Fields,
			})
		}
		expansion.Sets = append(expansion.Sets, r.info)
		expansion.Warnings = append(expansion.Warnings, abridge(r.warnings, "warnings")...)
		problems = append(problems, abridge(r.problems, "problems")...)
	}
	if len(problems) > 0 {
		return Expansion{Warnings: expansion.Warnings}, problems
	}
	slices.SortFunc(expansion.Applications, func(a, b Application) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Namespace, b.Namespace))
	})
	return expansion, nil
}

// abridge keeps one mistake that touches every row from filling the screen.
func abridge(list problem.List, noun string) problem.List {
	const limit = problem.MaxListed
	if len(list) <= limit+1 {
		return list
	}
	rest := problem.In(list[0].File, "and %d more %s in this ApplicationSet", len(list)-limit, noun)
	rest.Line = list[0].Line
	return append(list[:limit:limit], rest)
}
