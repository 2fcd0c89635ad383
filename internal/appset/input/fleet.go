package input

import (
	"maps"
	"slices"

	"fleetgen/internal/appset"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
)

// FleetClusters unites the cluster tables of a fleet's envs. Each cluster gets the label that its Secret would have.
func FleetClusters(fleet *tree.Fleet, envs []tree.ID, tables map[tree.ID]render.ClusterTable) ([]appset.Cluster, error) {
	firstIn := map[string]tree.ID{}
	for _, env := range envs {
		for _, name := range slices.Sorted(maps.Keys(tables[env].Clusters)) {
			if first, seen := firstIn[name]; !seen {
				firstIn[name] = env
			} else if !sameCluster(tables[first].Clusters[name], tables[env].Clusters[name]) {
				return nil, problem.In(fleet.Dir, "the cluster %s differs between %s/%s and %s/%s", name, first.App, first.Env, env.App, env.Env).
					WithHint("Argo CD has one registry. Describe the cluster once, in the root module.")
			}
		}
	}
	var clusters []appset.Cluster
	for _, name := range slices.Sorted(maps.Keys(firstIn)) {
		entry, labels := tables[firstIn[name]].Clusters[name], map[string]string{typeLabel: "cluster"}
		maps.Copy(labels, entry.Labels)
		clusters = append(clusters, appset.Cluster{Name: name, Server: entry.Server, Labels: labels, Annotations: entry.Annotations})
	}
	return clusters, nil
}

func sameCluster(a, b render.Cluster) bool {
	return a.Server == b.Server && maps.Equal(a.Labels, b.Labels) && maps.Equal(a.Annotations, b.Annotations)
}
