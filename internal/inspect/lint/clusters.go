package lint

import (
	"context"
	"slices"
	"sync"

	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/policy"
)

// State is what a fleet puts into its clusters at one time.
type State struct {
	Fleet  *fleet.Fleet // whose sources hold the directives, the policies and the imported types
	Leaves []render.Leaf
	Charts []fleet.Installation // of some of the leaves, with --helm
}

// fleetObjects is what the whole fleet, selected or not, puts into its clusters.
type fleetObjects struct {
	fleet      *fleet.Fleet
	objects    []*object
	clusters   map[string]*cluster
	clashes    map[claim]render.PossibleClash
	ignored    func() map[string]bool // files of Secrets that git will not commit
	directives *directives
	crds       crds

	compiler    policy.Compiler
	policyFiles *policyFiles
}

// cluster joins the leaves of one clusterName. If that is really several clusters, findings are missed, not invented.
type cluster struct {
	byKind    map[string][]*object // charts' objects too
	crds      map[groupKind][]renderedCRD
	workloads []*object
	made      []product // by controllers, on behalf of objects
	operated  []*object // custom resources of which nobody knows what they make
	charts    []string  // the namespaces into which charts are installed
}

type claim struct {
	file   *render.File
	object manifest.ID
}

func newFleetObjects(ctx context.Context, state State, directives *directives) (*fleetObjects, error) {
	byLeaf, err := parseObjects(ctx, state.Leaves)
	if err != nil {
		return nil, err
	}
	for i := range state.Charts {
		byLeaf = append(byLeaf, chartObjects(&state.Charts[i]))
	}
	all := &fleetObjects{
		fleet:      state.Fleet,
		objects:    slices.Concat(byLeaf...),
		clusters:   map[string]*cluster{},
		clashes:    map[claim]render.PossibleClash{},
		directives: directives,
	}
	for _, o := range all.objects {
		if all.clusterOf(o) == nil {
			all.clusters[o.leaf.ClusterName] = &cluster{
				byKind: map[string][]*object{},
				crds:   map[groupKind][]renderedCRD{},
			}
		}
		all.clusterOf(o).add(o)
		all.addCRD(o)
	}
	all.ignored = sync.OnceValue(func() map[string]bool { return ignoredSecrets(ctx, state.Fleet, all.objects) })
	if all.policyFiles, err = readPolicyFiles(ctx, all); err != nil {
		return nil, err
	}
	return all, ctx.Err()
}

func (all *fleetObjects) matching(test func(*object) bool) []*object {
	return slices.DeleteFunc(slices.Clone(all.objects), func(o *object) bool { return !test(o) })
}

func (all *fleetObjects) clusterOf(o *object) *cluster { return all.clusters[o.leaf.ClusterName] }

func (c *cluster) add(o *object) {
	c.byKind[o.ID.Kind] = append(c.byKind[o.ID.Kind], o)
	products, known := productsOf(o)
	c.made = append(c.made, products...)
	if namespace, installs := chartNamespace(o); installs {
		c.charts = append(c.charts, namespace)
	} else if pod, _ := o.pod(); pod != nil {
		c.workloads = append(c.workloads, o)
	} else if !known {
		c.operated = append(c.operated, o)
	}
}

// beside lists the objects of a kind that may be in o's namespace.
func (c *cluster) beside(o *object, group, kind string) (found []*object) {
	for _, other := range c.byKind[kind] {
		if other.ID.Group == group && o.mayShareNamespace(other.namespace) {
			found = append(found, other)
		}
	}
	return found
}
