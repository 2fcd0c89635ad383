package cli

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/report"
)

// labelSelector is the value of --selector. Repeating the flag narrows it.
type labelSelector struct {
	labels.Selector
	text string
}

func (s *labelSelector) Type() string   { return "labels" }
func (s *labelSelector) String() string { return s.text }

func (s *labelSelector) Set(text string) (err error) {
	if strings.TrimSpace(text) == "" { // an unset shell variable must not select every cluster
		return errors.New("the selector is empty")
	}
	s.text = strings.TrimPrefix(s.text+","+text, ",")
	s.Selector, err = labels.Parse(s.text)
	return err
}

// clusterTables fails for a fleet that has no table, which would otherwise look like one without clusters.
func (r *renderer) clusterTables(ctx context.Context, target *target, envs []tree.ID) (map[tree.ID]render.ClusterTable, error) {
	options, err := r.optionsFor(target)
	if err != nil {
		return nil, err
	}
	tables, err := render.ClusterTables(ctx, target.fleet, envs, options)
	if err == nil && !slices.ContainsFunc(envs, func(env tree.ID) bool { return len(tables[env].Clusters) > 0 }) {
		err = problem.In(target.fleet.Dir, "the fleet has no cluster table").
			WithHint(`Add one to the root module: clusters { ["eu-1"] { labels { ["region"] = "eu" } } }`)
	}
	return tables, err
}

// selectClusters returns, for each env, the directories of the clusters whose labels match.
func (r *renderer) selectClusters(ctx context.Context, target *target, envs []tree.ID, selector labelSelector) (map[tree.ID][]string, error) {
	tables, err := r.clusterTables(ctx, target, envs)
	if err != nil {
		return nil, err
	}
	selected, known := map[tree.ID][]string{}, map[string]bool{}
	for env, table := range tables {
		for name, cluster := range table.Clusters {
			directory, reachable := table.Directory(name)
			if !reachable {
				continue
			}
			for key, value := range cluster.Labels {
				known[key+"="+value] = true
			}
			if selector.Matches(labels.Set(cluster.Labels)) {
				selected[env] = append(selected[env], directory)
			}
		}
	}
	if len(selected) == 0 {
		return nil, problem.In("", "no cluster in the cluster table matches %s", selector.text).
			WithHint("The labels of those that the leaves could be on: %s", report.Some(slices.Sorted(maps.Keys(known)), mostListedFiles))
	}
	return selected, nil
}
