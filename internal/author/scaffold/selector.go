package scaffold

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/tree"
)

// Selector picks clusters from the cluster table by their labels. The zero value stands for no selector.
type Selector struct {
	Labels labels.Selector
	Text   string // as the user wrote it
}

// clusters returns, for each env, the directories of the clusters whose labels match.
func (s Selector) clusters(ctx context.Context, target *fleet.Fleet, envs []tree.ID) (map[tree.ID][]string, error) {
	tables, err := target.ClusterTables(ctx, envs)
	if err != nil {
		return nil, err
	}
	selected := map[tree.ID][]string{}
	known := map[string]bool{}
	for env, table := range tables {
		for name, cluster := range table.Clusters {
			directory, reachable := table.Directory(name)
			if !reachable {
				continue
			}
			for key, value := range cluster.Labels {
				known[key+"="+value] = true
			}
			if s.Labels.Matches(labels.Set(cluster.Labels)) {
				selected[env] = append(selected[env], directory)
			}
		}
	}
	if len(selected) == 0 {
		offered := problem.Some(slices.Sorted(maps.Keys(known)), problem.MaxListed)
		return nil, problem.In("", "no cluster in the cluster table matches %s", s.Text).
			WithHint("The labels of those that the leaves could be on: %s", offered)
	}
	return selected, nil
}
