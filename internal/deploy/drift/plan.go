package drift

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/client"
)

// Options say what is compared.
type Options struct {
	Fleet     *tree.Fleet
	Selection tree.Selection
	Charts    *helm.Renderer // nil leaves the charts out
	// Hub is the context of the cluster that holds the Applications that do not live where they deploy.
	Hub          string
	RenderedOnly bool // do not search for objects that are no longer rendered
}

// Plan is what each cluster should hold, and what is left out.
type Plan struct {
	Clusters []Cluster // sorted, then the hub

	WithCharts []string // the leaves whose charts are not compared
	OnHub      int      // the Applications that are not compared
	Unnamed    int      // the objects that have only a generateName
}

// Cluster is what one cluster should hold.
type Cluster struct {
	Name    string
	Context string // empty unless the cluster table gives one
	IsHub   bool

	leaves []leaf
	claims *claims // nil if there is to be no search
}

// Connector prepares the client of a cluster.
type Connector func(Cluster) (*client.Client, error)

// NewPlan sorts a render's objects by cluster. It reaches none.
func NewPlan(ctx context.Context, rendered *render.Render, options Options) (*Plan, error) {
	leaves, err := leavesOf(ctx, rendered, options.Charts)
	if err != nil {
		return nil, err
	}
	plan, byName, instances := &Plan{}, map[[2]string][]leaf{}, map[string]bool{}
	hub := Cluster{Name: options.Hub, Context: options.Hub, IsHub: true}
	for i, leaf := range leaves {
		facts := rendered.Leaves[i].Facts
		name := [2]string{facts.ClusterName, facts.Context}
		byName[name] = append(byName[name], leaf)
		plan.Unnamed += leaf.unnamed
		if leaf.partial {
			plan.WithCharts = append(plan.WithCharts, leaf.String())
		}
		if leaf.application != nil && !leaf.inCluster {
			hub.leaves, instances[facts.Application.Instance] = append(hub.leaves, leaf.ofApplication()), true
		}
	}
	search := func(leaves []leaf) *claims {
		if options.RenderedOnly {
			return nil
		}
		return newClaims(options.Fleet, options.Selection, leaves)
	}
	for _, name := range slices.SortedFunc(maps.Keys(byName), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		target := Cluster{Name: name[0], Context: name[1], leaves: byName[name], claims: search(byName[name])}
		for _, leaf := range byName[name] {
			if leaf.inCluster {
				target.leaves = append(target.leaves, leaf.ofApplication())
			}
		}
		plan.Clusters = append(plan.Clusters, target)
	}
	switch {
	case options.Hub == "":
		plan.OnHub = len(hub.leaves)
	case len(instances) == 0:
		return nil, errors.New("--hub has no effect: no selected leaf has an Application that lives in another cluster")
	case len(instances) > 1:
		return nil, errors.New("--hub names one Argo CD, but the selected leaves differ in `argocd.instance`; select the leaves of one")
	default:
		hub.claims = search(leaves)
		plan.Clusters = append(plan.Clusters, hub)
	}
	return plan, nil
}

// leavesOf tells a failure that many leaves share once.
func leavesOf(ctx context.Context, rendered *render.Render, charts *helm.Renderer) ([]leaf, error) {
	leaves, failures := make([]leaf, len(rendered.Leaves)), make([]error, len(rendered.Leaves))
	var group errgroup.Group
	group.SetLimit(4 * runtime.GOMAXPROCS(0)) // neighbours wait for the same chart
	for i := range leaves {
		group.Go(func() error {
			leaves[i], failures[i] = leafOf(ctx, rendered.Leaves[i], charts)
			return ctx.Err()
		})
	}
	var problems problem.List
	interrupted := group.Wait()
	for i, failure := range failures {
		for _, p := range problem.From(failure) {
			at := slices.IndexFunc(problems, func(other problem.Problem) bool { return other.Message == p.Message })
			if at < 0 {
				at, problems = len(problems), append(problems, p)
			}
			problems[at].Leaves = append(problems[at].Leaves, leaves[i].String())
		}
	}
	return leaves, cmp.Or(interrupted, problems.Err())
}
