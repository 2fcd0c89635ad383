package appset

import (
	"context"
	"maps"
	"slices"

	"fleetgen/internal/appset/expand"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/argocd"
)

// readFleetClusters unites the cluster tables of the selected envs.
func readFleetClusters(ctx context.Context, f *fleet.Fleet) ([]expand.Cluster, error) {
	envs := selectedEnvs(f)
	tables, err := f.ClusterTables(ctx, envs)
	if err != nil {
		return nil, err
	}
	firstIn := map[string]tree.ID{}
	for _, env := range envs {
		for _, name := range slices.Sorted(maps.Keys(tables[env].Clusters)) {
			if first, seen := firstIn[name]; !seen {
				firstIn[name] = env
			} else if !sameCluster(tables[first].Clusters[name], tables[env].Clusters[name]) {
				return nil, problem.In(f.Tree.Dir, "the cluster %s differs between %s/%s and %s/%s",
					name, first.App, first.Env, env.App, env.Env).
					WithHint("Argo CD has one registry. Describe the cluster once, in the root module.")
			}
		}
	}
	var clusters []expand.Cluster
	for _, name := range slices.Sorted(maps.Keys(firstIn)) {
		entry := tables[firstIn[name]].Clusters[name]
		labels := map[string]string{argocd.SecretTypeLabel: "cluster"} // as its Secret would have
		maps.Copy(labels, entry.Labels)
		clusters = append(clusters, expand.Cluster{
			Name: name, Server: entry.Server, Labels: labels, Annotations: entry.Annotations,
		})
	}
	return clusters, nil
}

func selectedEnvs(f *fleet.Fleet) (envs []tree.ID) {
	for _, leaf := range f.Tree.Leaves {
		env := tree.ID{App: leaf.App, Env: leaf.Env}
		if f.Selection.Matches(leaf.ID) && !slices.Contains(envs, env) {
			envs = append(envs, env)
		}
	}
	if envs == nil { // any env sees the root module's table
		return []tree.ID{{App: "app", Env: "env"}}
	}
	return envs
}

func sameCluster(a, b render.Cluster) bool {
	return a.Server == b.Server && maps.Equal(a.Labels, b.Labels) && maps.Equal(a.Annotations, b.Annotations)
}
