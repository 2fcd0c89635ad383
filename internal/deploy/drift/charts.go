package drift

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/client"
)

// addCharts renders the leaves' charts for their live clusters. A fault that many share is told once.
// A cluster that does not say what it serves fails alone, and its charts are left out.
func (p *plan) addCharts(ctx context.Context, f *fleet.Fleet, options fleet.ChartOptions, connect connector) error {
	charts, err := f.OpenCharts(ctx, options, "")
	if err != nil {
		return err
	}
	defer charts.Close()
	targets := make([]helm.Capabilities, len(p.clusters))
	err = parallel.Each(ctx, len(p.clusters), clustersAtOnce, func(i int) error {
		if slices.ContainsFunc(p.clusters[i].leaves, func(leaf leaf) bool { return leaf.partial }) {
			targets[i], p.clusters[i].failure = capabilitiesOf(ctx, p.clusters[i], connect)
		}
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	var leaves []*leaf
	targetOf := map[*leaf]helm.Capabilities{}
	for i, cluster := range p.clusters {
		for j := range cluster.leaves {
			if leaf := &cluster.leaves[j]; leaf.partial && cluster.failure == nil {
				leaves = append(leaves, leaf)
				targetOf[leaf] = targets[i]
			}
		}
	}
	failures := make([]error, len(leaves))
	limit := 4 * runtime.GOMAXPROCS(0) // more than usual, since neighbours wait for the same chart
	err = parallel.Each(ctx, len(leaves), limit, func(i int) error {
		failures[i] = leaves[i].addCharts(ctx, charts.After, targetOf[leaves[i]])
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	var problems problem.List
	for i, failure := range failures {
		problems = append(problems, problem.From(failure).Charged(leaves[i].String())...)
	}
	return problems.Merged().Err()
}

// capabilitiesOf leaves out an API that is down, as Argo CD does.
func capabilitiesOf(ctx context.Context, target cluster, connect connector) (helm.Capabilities, error) {
	server, err := connect(target)
	if err != nil {
		return helm.Capabilities{}, err
	}
	version, err := server.Version(ctx)
	if err != nil {
		return helm.Capabilities{}, err
	}
	served, err := server.Catalogue(ctx)
	return helm.Capabilities{KubeVersion: version, APIVersions: client.APINames(served.Resources)}, err
}

func (l *leaf) addCharts(ctx context.Context, renderer *helm.Renderer, target helm.Capabilities) error {
	releases, err := renderer.Render(ctx, helm.Application{Object: l.settings.Object, Leaf: l.String(), Target: target})
	for _, release := range releases {
		l.add(release.Objects, fmt.Sprintf("_helm/%s/%s/%s.yaml", l, l.settings.ID.Name, release.Name))
	}
	l.partial = false
	return err
}
