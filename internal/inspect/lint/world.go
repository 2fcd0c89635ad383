package lint

import (
	"context"
	"slices"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/manifest"
)

// world is what the whole fleet, selected or not, puts into its clusters.
type world struct {
	objects  []*object
	clusters map[string]*cluster
	clashes  map[claim]render.PossibleClash
	ignored  map[string]bool // files of Secrets that git will not commit
	sources  *sources
}

// cluster joins the leaves of one clusterName. If that is really several clusters, findings are missed, not invented.
type cluster struct {
	byKind    map[string][]*object
	workloads []*object
	made      []product // by controllers, on behalf of objects
	operated  []*object // custom resources of which nobody knows what they make
	charts    []string  // the namespaces into which charts are installed
}

type claim struct {
	file   *render.File
	object manifest.ID
}

func newWorld(ctx context.Context, input *Input, whole *render.Render, sources *sources) (*world, error) {
	byLeaf, err := parseObjects(ctx, whole.Leaves)
	if err != nil {
		return nil, err
	}
	w := &world{objects: slices.Concat(byLeaf...), clusters: map[string]*cluster{}, clashes: map[claim]render.PossibleClash{}, sources: sources}
	for _, o := range w.objects {
		if w.clusterOf(o) == nil {
			w.clusters[o.leaf.ClusterName] = &cluster{byKind: map[string][]*object{}}
		}
		w.clusterOf(o).add(o)
	}
	for _, clash := range whole.PossibleClashes() {
		if input.Selection.Matches(clash.First.ID) || input.Selection.Matches(clash.Second.ID) {
			w.clashes[claim{clash.File, clash.Object}] = clash
		}
	}
	w.ignored = ignoredSecrets(ctx, input, w.objects)
	return w, ctx.Err()
}

func (w *world) clusterOf(o *object) *cluster { return w.clusters[o.leaf.ClusterName] }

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
