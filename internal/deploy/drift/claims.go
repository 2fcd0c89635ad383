package drift

import (
	"cmp"
	"slices"
	"strings"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// claims leads from an Application's name to its leaf.
// A deleted leaf is known by the folder that its live Application reads. Failing that only the name remains,
// which is recognised by being formed like those of its neighbours.
type claims struct {
	fleet      *tree.Fleet
	selection  tree.Selection
	leaves     []leaf // the selected ones of the cluster that is searched
	elsewhere  []leaf // those of other clusters
	neighbours []neighbour
	taken      map[string]int // the names that belong to something other than a deleted leaf, and to how many
	outputs    map[output]bool
}

// neighbour is a leaf that is or might be in the cluster, and the pattern of its Application's name.
type neighbour struct {
	tree.ID
	pattern string
}

// claim is the leaf that an object belongs to. It is zero if there is none.
type claim struct {
	owner, note string
	movedTo     address // where the leaf deploys now, if that is another cluster
}

// newClaims is for a hub, which has the Applications of all leaves.
func newClaims(fleet *tree.Fleet, selection tree.Selection, leaves []leaf) *claims {
	c := claims{fleet: fleet, selection: selection, leaves: leaves, taken: map[string]int{}, outputs: map[output]bool{}}
	patterns := map[string]bool{}
	for _, leaf := range leaves {
		pattern := patternOf(leaf)
		patterns[pattern] = true
		c.neighbours = append(c.neighbours, neighbour{leaf.ID, pattern})
		if leaf.output.repoURL != "" {
			c.outputs[leaf.output] = true
		}
		for _, object := range leaf.objects {
			if argocd.IsApplication(object.ID) {
				c.taken[object.ID.Name]++
			}
		}
	}
	for pattern := range patterns {
		for _, leaf := range fleet.Leaves {
			c.taken[fill(pattern, leaf.App, leaf.Env, leaf.Cluster)]++
		}
	}
	for _, leaf := range leaves {
		c.taken[applicationName(leaf)] = max(1, c.taken[applicationName(leaf)])
	}
	return &c
}

// in narrows a hub's claims to one cluster. A leaf of another cluster shows what one here would have been called.
func (c claims) in(at address) *claims {
	all, neighbours := c.leaves, c.neighbours
	c.leaves, c.neighbours = nil, nil
	var imagined []neighbour
	seen := map[neighbour]bool{}
	for i, leaf := range all {
		if leaf.address == at {
			c.leaves = append(c.leaves, leaf)
			c.neighbours = append(c.neighbours, neighbours[i])
			continue
		}
		c.elsewhere = append(c.elsewhere, leaf)
		here := neighbour{tree.ID{App: leaf.App, Env: leaf.Env, Cluster: at.name}, neighbours[i].pattern}
		if strings.Contains(here.pattern, "{cluster}") && !seen[here] {
			seen[here] = true
			imagined = append(imagined, here)
		}
	}
	c.neighbours = append(c.neighbours, imagined...)
	return &c
}

// ofTracked tells which leaf, if any, a tracked object that no leaf renders belongs to.
func (c claims) ofTracked(application string, id manifest.ID, onHub bool, live applications) claim {
	isNamed := func(leaf leaf) bool {
		return leaf.isApplication(application) || leaf.application == nil && application == applicationName(leaf)
	}
	tracked := "tracked by the Application " + application
	if at := slices.IndexFunc(c.leaves, isNamed); at >= 0 {
		if c.leaves[at].partial || onHub { // it may be a chart's, or be compared with its own cluster
			return claim{}
		}
		return claim{owner: c.leaves[at].String(), note: "still " + tracked}
	}
	name := application[strings.IndexByte(application, '_')+1:]
	candidates := live[application]
	if argocd.IsApplication(id) { // tracked by the one that deploys _argocd/
		name = id.Name
		candidates = live[id.Namespace+"_"+id.Name]
	}
	if read, found := c.leafReadBy(candidates); found {
		if !c.fleet.Has(read) && c.selection.Matches(read) {
			return claim{owner: read.String(), note: "the leaf is gone; still " + tracked}
		}
		// A hub rightly holds the Applications of other clusters.
		return c.ofMoved(func(leaf leaf) bool { return leaf.ID == read && (leaf.inCluster || !argocd.IsApplication(id)) })
	}
	if len(c.outputs) > 0 && len(candidates) > 0 && !slices.ContainsFunc(candidates, argocd.HasSources) {
		return claim{} // it reads something else
	}
	if deleted, found := c.deletedLeaf(name); found {
		return claim{owner: deleted.String(), note: tracked + "; judging by the name alone, its leaf is gone"}
	}
	if c.taken[name] > 1 { // each cluster's own Argo CD may have one of this name
		return claim{}
	}
	return c.ofMoved(isNamed)
}

func (c claims) ofMoved(isOwner func(leaf) bool) claim {
	at := slices.IndexFunc(c.elsewhere, isOwner)
	if at < 0 {
		return claim{}
	}
	leaf := c.elsewhere[at]
	return claim{owner: leaf.String(), note: "the leaf now deploys to " + leaf.address.name, movedTo: leaf.address}
}

// deletedLeaf finds the leaf that would have the name, and differs from a neighbour only in its app or its env.
func (c claims) deletedLeaf(name string) (tree.ID, bool) {
	if c.taken[name] > 0 {
		return tree.ID{}, false
	}
	var candidates []tree.ID
	for _, leaf := range c.neighbours {
		if app, fits := gapIn(fill(leaf.pattern, gap, leaf.Env, leaf.Cluster), name); fits {
			candidates = append(candidates, tree.ID{App: app, Env: leaf.Env, Cluster: leaf.Cluster})
		}
		// Without the cluster to end it, any name that starts like the app's would fit.
		env, fits := gapIn(fill(leaf.pattern, leaf.App, gap, leaf.Cluster), name)
		if fits && strings.Contains(leaf.pattern, "{cluster}") {
			candidates = append(candidates, tree.ID{App: leaf.App, Env: env, Cluster: leaf.Cluster})
		}
	}
	for _, id := range candidates {
		if !c.fleet.Has(id) && c.selection.Matches(id) {
			return id, true
		}
	}
	return tree.ID{}, false
}

const gap = "\x00"

// gapIn returns what the name has where the form has its one gap. A form that is nothing else fits no name.
func gapIn(form, name string) (string, bool) {
	prefix, suffix, hasGap := strings.Cut(form, gap)
	rest, prefixed := strings.CutPrefix(name, prefix)
	part, suffixed := strings.CutSuffix(rest, suffix)
	return part, hasGap && form != gap && prefixed && suffixed && part != ""
}

// applicationName is the template's default for a leaf whose Application is made elsewhere.
func applicationName(leaf leaf) string {
	if leaf.application == nil {
		return leaf.App + "-" + leaf.Env + "-" + leaf.Cluster
	}
	return leaf.application.ID.Name
}

func patternOf(leaf leaf) string {
	const standard = "{app}-{env}-{cluster}"
	name := applicationName(leaf)
	if name == fill(standard, leaf.App, leaf.Env, leaf.Cluster) {
		return standard
	}
	parts := [][]string{{leaf.App, "{app}"}, {leaf.Env, "{env}"}, {leaf.Cluster, "{cluster}"}}
	// The longest goes first, so that prod-eu is replaced before prod.
	slices.SortStableFunc(parts, func(a, b []string) int { return cmp.Compare(len(b[0]), len(a[0])) })
	return strings.NewReplacer(slices.Concat(parts...)...).Replace(name)
}

func fill(pattern, app, env, cluster string) string {
	return strings.NewReplacer("{app}", app, "{env}", env, "{cluster}", cluster).Replace(pattern)
}
