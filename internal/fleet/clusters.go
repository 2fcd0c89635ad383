package fleet

import (
	"context"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
)

// ClusterTables evaluates the cluster table as each env sees it. It fails for a fleet that has no table,
// which would otherwise look like one without clusters.
func (f *Fleet) ClusterTables(ctx context.Context, envs []tree.ID) (map[tree.ID]render.ClusterTable, error) {
	options, err := f.RenderOptions()
	if err != nil {
		return nil, err
	}
	tables, err := render.ClusterTables(ctx, f.Tree, envs, options)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(envs, func(env tree.ID) bool { return len(tables[env].Clusters) > 0 }) {
		return nil, problem.In(f.Tree.Dir, "the fleet has no cluster table").
			WithHint(`Add one to the root module: clusters { ["eu-1"] { labels { ["region"] = "eu" } } }`)
	}
	return tables, nil
}
