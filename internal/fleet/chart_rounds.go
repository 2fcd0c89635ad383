package fleet

import (
	"context"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/helm"
)

// maxChartRounds ends charts that make up a new CRD on each render.
const maxChartRounds = 10

// RenderCharts renders the charts of the leaves' Applications, each for what the fleet says of its cluster: the
// cluster table, and the CRDs that leaves and charts put there, selected or not. The leaves must include the selected.
// An error means that some could not be judged.
func (f *Fleet) RenderCharts(
	ctx context.Context, renderer *helm.Renderer, leaves []render.Leaf,
) ([]Installation, error) {
	own, err := applicationsOf(leaves)
	if err != nil {
		return nil, err
	}
	findDestinations(own, leaves)
	rounds := chartRounds{renderer, customAPIs{}}
	if err := rounds.apis.addLeaves(leaves); err != nil {
		return nil, err
	}
	if err := rounds.render(ctx, pointersTo(own)); err != nil {
		return nil, err
	}

	// Only now is it known whether any chart cares what else is in its cluster.
	var asking []render.Leaf
	clusters := map[string]bool{}
	for _, each := range own {
		if each.ReadsAPIs || each.Cluster.ClusterName != each.Owner.ClusterName && each.hasCharts() {
			asking = append(asking, render.Leaf{ID: each.Owner.ID, Facts: each.Cluster})
			clusters[each.Cluster.ClusterName] = true
		}
	}
	if len(asking) == 0 {
		return own, helm.Failures(resultsOf(own))
	}
	neighbours, broken, err := f.Neighbours(ctx, asking, leaves)
	if err != nil {
		return nil, err
	}
	if err := rounds.apis.addLeaves(neighbours); err != nil {
		return nil, err
	}
	others, err := applicationsOf(neighbours)
	if err != nil {
		return nil, err
	}
	all := slices.Concat(own, others)
	findDestinations(all, slices.Concat(leaves, neighbours))
	own, others = all[:len(own):len(own)], all[len(own):]
	others = slices.DeleteFunc(others, func(each Installation) bool { return !clusters[each.Cluster.ClusterName] })
	if err := rounds.settle(ctx, slices.Concat(pointersTo(own), pointersTo(others))); err != nil {
		return nil, err
	}
	f.Observer.Warn(unknownCRDsWarning(broken, others))
	return own, helm.Failures(resultsOf(own))
}

func unknownCRDsWarning(broken []string, others []Installation) problem.List {
	for _, each := range others {
		if len(each.Faults)+len(each.Failures) > 0 && !slices.Contains(broken, each.Leaf) {
			broken = append(broken, each.Leaf)
		}
	}
	if len(broken) == 0 {
		return nil
	}
	return problem.List{problem.In("",
		"charts are rendered without the CRDs of unselected leaves that do not render: %s", problem.Some(broken, 3))}
}

// chartRounds renders charts again as their clusters gain APIs, as Argo CD does.
type chartRounds struct {
	renderer *helm.Renderer
	apis     customAPIs
}

func (r chartRounds) render(ctx context.Context, installations []*Installation) error {
	apps := make([]helm.Application, len(installations))
	for i, each := range installations {
		apps[i] = each.Application
		apps[i].Target = r.apis.capabilitiesOf(each.Cluster)
	}
	results, err := r.renderer.RenderEach(ctx, apps)
	for i, result := range results {
		installations[i].Result = result
		r.apis.addCharts(*installations[i])
	}
	return err
}

// settle renders until each chart has seen its cluster with all that the others put there.
func (r chartRounds) settle(ctx context.Context, installations []*Installation) error {
	for _, each := range installations {
		r.apis.addCharts(*each) // its destination may have become known since
	}
	for range maxChartRounds {
		outdated := slices.DeleteFunc(slices.Clone(installations), r.isCurrent)
		if len(outdated) == 0 {
			return nil
		}
		if err := r.render(ctx, outdated); err != nil {
			return err
		}
	}
	return problem.In("", "the charts still bring new CRDs after %d renders", maxChartRounds).
		WithHint("Look for a chart whose CRDs differ on each render.")
}

func (r chartRounds) isCurrent(installation *Installation) bool {
	seen := installation.Target
	if seen.APIVersions == nil { // not rendered yet
		return false
	}
	if seen.KubeVersion != installation.Cluster.KubeVersion {
		return false
	}
	return !installation.ReadsAPIs ||
		slices.Equal(seen.APIVersions, r.apis.capabilitiesOf(installation.Cluster).APIVersions)
}

func pointersTo(installations []Installation) (pointers []*Installation) {
	for i := range installations {
		pointers = append(pointers, &installations[i])
	}
	return pointers
}
