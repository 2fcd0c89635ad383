package drift

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/client"
)

// plan is what each cluster should hold, and what is left out.
type plan struct {
	clusters []cluster // those with leaves, sorted; the hub; those without leaves
	leftOut  LeftOut
}

// cluster is what one cluster should hold.
type cluster struct {
	address
	isHub   bool
	leaves  []leaf
	claims  *claims // nil if there is to be no search
	failure error   // why it cannot be compared, if that is known beforehand
}

type address struct {
	name    string
	context string // empty unless the cluster table gives one
}

func (a address) compare(b address) int {
	return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.context, b.context))
}

// newPlan sorts the rendered objects by cluster. It reaches none.
func newPlan(rendered *render.Render, options Options) (*plan, error) {
	leaves := make([]leaf, len(rendered.Leaves))
	failures := make([]error, len(leaves))
	parallel.Do(len(leaves), func(i int) { leaves[i], failures[i] = leafOf(rendered.Leaves[i]) })
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}
	p := &plan{}
	byAddress := map[address][]leaf{}
	hub := cluster{address: address{options.Hub, options.Hub}, isHub: true}
	instances := map[string]bool{} // of Argo CD, that hold the hub's Applications
	for _, leaf := range leaves {
		byAddress[leaf.address] = append(byAddress[leaf.address], leaf)
		if leaf.partial && !options.Charts.Enabled {
			p.leftOut.WithCharts = append(p.leftOut.WithCharts, leaf.String())
		}
		if leaf.inCluster {
			byAddress[leaf.address] = append(byAddress[leaf.address], leaf.ofApplication())
		} else if leaf.application != nil {
			hub.leaves = append(hub.leaves, leaf.ofApplication())
			instances[leaf.instance] = true
		}
	}
	for _, at := range slices.SortedFunc(maps.Keys(byAddress), address.compare) {
		p.clusters = append(p.clusters, cluster{address: at, leaves: byAddress[at]})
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
		p.clusters = append(p.clusters, hub)
	}
	return p, nil
}

// leaves are the selected ones, each once.
func (p *plan) leaves() (leaves []leaf) {
	for _, cluster := range p.clusters {
		for _, leaf := range cluster.leaves {
			if !leaf.standsIn {
				leaves = append(leaves, leaf)
			}
		}
	}
	return leaves
}

// addSearch prepares the search for objects that are no longer rendered.
func (p *plan) addSearch(f *fleet.Fleet) {
	leaves := p.leaves()
	onHub := newClaims(f.Tree, f.Selection, leaves)
	for i, cluster := range p.clusters {
		p.clusters[i].claims = onHub
		if !cluster.isHub {
			p.clusters[i].claims = onHub.in(cluster.address)
		}
	}
}

// addEmptyClusters adds the clusters of the table that have no leaf, since one may have left objects there.
// It needs the whole fleet's leaves. Such a cluster may not exist yet, so one without a context is only noted.
func (p *plan) addEmptyClusters(ctx context.Context, f *fleet.Fleet, clients *client.Connector) error {
	inUse := map[string]bool{}
	envs := map[string]tree.ID{}
	for _, leaf := range p.leaves() {
		inUse[leaf.address.name] = true
		if leaf.application != nil {
			envs[leaf.Env] = tree.ID{App: leaf.App, Env: leaf.Env}
		}
	}
	if len(envs) == 0 {
		return nil
	}
	options, err := f.RenderOptions()
	if err != nil {
		return err
	}
	// This evaluates a leaf that does not exist, which a fleet that renders need not allow.
	tables, err := render.ClusterTables(ctx, f.Tree, slices.Collect(maps.Values(envs)), options)
	p.leftOut.TableUnread = err != nil
	empty := map[address]bool{}
	for _, table := range tables {
		for name, entry := range table.Clusters {
			if !inUse[name] {
				empty[address{name, entry.Context}] = true
			}
		}
	}
	for _, at := range slices.SortedFunc(maps.Keys(empty), address.compare) {
		if clients.Knows(at.name, at.context) {
			p.clusters = append(p.clusters, cluster{address: at})
		} else {
			p.leftOut.WithoutContext = append(p.leftOut.WithoutContext, at.name)
		}
	}
	return ctx.Err()
}
