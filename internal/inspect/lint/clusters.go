package lint

import (
	"context"
	"runtime"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/kube/policy"
	"fleetgen/internal/kube/validate/custom"
)

// cluster joins the leaves of one clusterName. If that is really several clusters, findings are missed, not invented.
// All of it follows from its input.
type cluster struct {
	input    *clusterInput
	compiled *compiled

	objects   []*object
	byKind    map[string][]*object // charts' objects too
	nearby    map[string]*byNamespace
	workloads byNamespace
	crds      map[groupKind][]renderedCRD
	imported  parallel.Memo[*importedCRD, *custom.Definition]
	made      []product // by controllers, on behalf of objects
	operated  []*object // custom resources of which nobody knows what they make
	charts    []string  // the namespaces into which charts are installed
	managing  []*object // Applications that make their Namespace
}

// compiled spares the clusters compiling equal policies and CRDs again. It has no say in a verdict.
type compiled struct {
	policies    policy.Compiler
	definitions custom.Definitions
}

func newCluster(ctx context.Context, in *clusterInput, compiled *compiled) (*cluster, error) {
	byLeaf := make([][]*object, len(in.leaves))
	err := parallel.Each(ctx, len(in.leaves), runtime.GOMAXPROCS(0), func(i int) (err error) {
		byLeaf[i], err = objectsOf(&in.leaves[i])
		for _, o := range byLeaf[i] {
			o.at.Source = i
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	c := &cluster{
		input: in, compiled: compiled, objects: slices.Concat(byLeaf...),
		byKind: map[string][]*object{}, nearby: map[string]*byNamespace{}, crds: map[groupKind][]renderedCRD{},
	}
	for i := range in.charts {
		for _, o := range in.charts[i].objects() {
			o.at.Source = i
			c.objects = append(c.objects, o)
		}
	}
	for _, o := range c.objects {
		c.add(o)
	}
	return c, nil
}

func (c *cluster) add(o *object) {
	c.byKind[o.ID.Kind] = append(c.byKind[o.ID.Kind], o)
	if c.nearby[o.ID.Kind] == nil {
		c.nearby[o.ID.Kind] = &byNamespace{}
	}
	c.nearby[o.ID.Kind].add(o)
	c.addCRD(o)
	if _, makes := managedNamespace(o); makes {
		c.managing = append(c.managing, o)
	}
	products, known := productsOf(o)
	c.made = append(c.made, products...)
	if namespace, installs := chartNamespace(o); installs {
		c.charts = append(c.charts, namespace)
	} else if pod, _ := o.pod(); pod != nil {
		c.workloads.add(o)
	} else if !known {
		c.operated = append(c.operated, o)
	}
}

// beside lists the objects of a kind that may be in o's namespace.
func (c *cluster) beside(o *object, group, kind string) []*object {
	return slices.DeleteFunc(c.nearby[kind].beside(o), func(other *object) bool { return other.ID.Group != group })
}

// byNamespace spares the rules a walk through the whole cluster for each object.
type byNamespace struct {
	all     []*object
	indexes map[string][]int
}

func (b *byNamespace) add(o *object) {
	if b.indexes == nil {
		b.indexes = map[string][]int{}
	}
	b.indexes[o.namespace] = append(b.indexes[o.namespace], len(b.all))
	b.all = append(b.all, o)
}

// beside returns a new list of those that may be in o's namespace, in the order in which they were added.
func (b *byNamespace) beside(o *object) (found []*object) {
	if b == nil {
		return nil
	}
	if o.namespace == "" {
		return slices.Clone(b.all)
	}
	indexes := slices.Concat(b.indexes[o.namespace], b.indexes[""])
	slices.Sort(indexes)
	for _, i := range indexes {
		found = append(found, b.all[i])
	}
	return found
}
