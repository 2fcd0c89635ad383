package drift

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/helm"
)

// plan is what each cluster should hold, and what is left out.
type plan struct {
	clusters []cluster // sorted, then the hub
	leftOut  LeftOut
}

// cluster is what one cluster should hold.
type cluster struct {
	address
	isHub  bool
	leaves []leaf
	claims *claims // nil if there is to be no search
}

type address struct {
	name    string
	context string // empty unless the cluster table gives one
}

func (a address) compare(b address) int {
	return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.context, b.context))
}

// newPlan renders the selection, and sorts its objects by cluster. It reaches none.
func newPlan(ctx context.Context, f *fleet.Fleet, options Options) (*plan, error) {
	rendered, err := f.Render(ctx)
	if err != nil {
		return nil, err
	}
	leaves, err := leavesOf(ctx, f, rendered, options.Charts)
	if err != nil {
		return nil, err
	}
	p := &plan{}
	byAddress := map[address][]leaf{}
	hub := cluster{address: address{options.Hub, options.Hub}, isHub: true}
	instances := map[string]bool{} // of Argo CD, that hold the hub's Applications
	for i, leaf := range leaves {
		facts := rendered.Leaves[i].Facts
		at := address{facts.ClusterName, facts.Context}
		byAddress[at] = append(byAddress[at], leaf)
		p.leftOut.Unnamed += leaf.unnamed
		if leaf.partial {
			p.leftOut.WithCharts = append(p.leftOut.WithCharts, leaf.String())
		}
		if leaf.application != nil && !leaf.inCluster {
			hub.leaves = append(hub.leaves, leaf.ofApplication())
			instances[facts.Application.Instance] = true
		}
	}
	claimsOf := func(leaves []leaf) *claims {
		if options.RenderedOnly {
			return nil
		}
		return newClaims(f.Tree, f.Selection, leaves)
	}
	for _, at := range slices.SortedFunc(maps.Keys(byAddress), address.compare) {
		target := cluster{address: at, leaves: byAddress[at], claims: claimsOf(byAddress[at])}
		for _, leaf := range byAddress[at] {
			if leaf.inCluster {
				target.leaves = append(target.leaves, leaf.ofApplication())
			}
		}
		p.clusters = append(p.clusters, target)
	}
	switch {
	case options.Hub == "":
		p.leftOut.OnHub = len(hub.leaves)
	case len(instances) == 0:
		return nil, errors.New("--hub has no effect: no selected leaf has an Application that lives in another cluster")
	case len(instances) > 1:
		return nil, errors.New("--hub names one Argo CD, but the selected leaves differ in `argocd.instance`; " +
			"select the leaves of one")
	default:
		hub.claims = claimsOf(leaves)
		p.clusters = append(p.clusters, hub)
	}
	return p, nil
}

// leavesOf reads the rendered leaves, and their charts if those are enabled. A failure that many share is told once.
func leavesOf(ctx context.Context, f *fleet.Fleet, rendered *render.Render, charts fleet.ChartOptions) ([]leaf, error) {
	var renderer *helm.Renderer
	if charts.Enabled {
		opened, err := f.OpenCharts(ctx, charts, "")
		if err != nil {
			return nil, err
		}
		defer opened.Close()
		renderer = opened.After
	}
	leaves := make([]leaf, len(rendered.Leaves))
	failures := make([]error, len(leaves))
	limit := 4 * runtime.GOMAXPROCS(0) // more than usual, since neighbours wait for the same chart
	err := parallel.Each(ctx, len(leaves), limit, func(i int) error {
		leaves[i], failures[i] = leafOf(ctx, rendered.Leaves[i], renderer)
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	var problems problem.List
	for i, failure := range failures {
		problems = append(problems, problem.From(failure).Charged(leaves[i].String())...)
	}
	return leaves, problems.Merged().Err()
}
