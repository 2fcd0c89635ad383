package cli

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/tree"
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

// selectClusters returns, for each env, the directories of the clusters whose labels match.
func selectClusters(ctx context.Context, target *fleet.Fleet, envs []tree.ID, selector labelSelector) (map[tree.ID][]string, error) {
	tables, err := target.ClusterTables(ctx, envs)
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
			WithHint("The labels of those that the leaves could be on: %s", problem.Some(slices.Sorted(maps.Keys(known)), problem.MaxListed))
	}
	return selected, nil
}
