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
	fleet     *tree.Fleet
	selection tree.Selection
	leaves    []leaf
	taken     map[string]bool // the names that belong to something other than a deleted leaf
	outputs   map[output]bool
}

func newClaims(fleet *tree.Fleet, selection tree.Selection, leaves []leaf) *claims {
	c := claims{fleet, selection, leaves, map[string]bool{}, map[output]bool{}}
	patterns := map[string]bool{}
	for _, leaf := range leaves {
		patterns[patternOf(leaf)] = true
		c.taken[applicationName(leaf)] = true
		if leaf.output.repoURL != "" {
			c.outputs[leaf.output] = true
		}
		for _, object := range leaf.objects {
			if argocd.IsApplication(object.ID) {
				c.taken[object.ID.Name] = true
			}
		}
	}
	for pattern := range patterns {
		for _, leaf := range fleet.Leaves {
			c.taken[fill(pattern, leaf.App, leaf.Env, leaf.Cluster)] = true
		}
	}
	return &c
}

// claim tells which leaf, if any, a tracked object that no leaf renders belongs to.
func (c claims) claim(application string, id manifest.ID, onHub bool, live applications) (owner, note string) {
	for _, leaf := range c.leaves {
		if !leaf.isApplication(application) && (leaf.application != nil || application != applicationName(leaf)) {
			continue
		}
		if leaf.partial || onHub { // it may be a chart's, or be compared with its own cluster
			return "", ""
		}
		return leaf.String(), "still tracked by the Application " + application
	}
	name := application[strings.IndexByte(application, '_')+1:]
	candidates := live[application]
	if argocd.IsApplication(id) { // tracked by the one that deploys _argocd/
		name = id.Name
		candidates = live[id.Namespace+"_"+id.Name]
	}
	if read, found := c.leafReadBy(candidates); found {
		if c.fleet.Has(read) || !c.selection.Matches(read) {
			return "", ""
		}
		return read.String(), "the leaf is gone; still tracked by the Application " + application
	}
	if len(c.outputs) > 0 && len(candidates) > 0 && !slices.ContainsFunc(candidates, argocd.HasSources) {
		return "", "" // it reads something else
	}
	if deleted, found := c.deletedLeaf(name); found {
		note = "tracked by the Application " + application + "; judging by the name alone, its leaf is gone"
		return deleted.String(), note
	}
	return "", ""
}

// deletedLeaf finds the leaf that would have the name, and differs from a present one only in its app or its env.
func (c claims) deletedLeaf(name string) (tree.ID, bool) {
	if c.taken[name] {
		return tree.ID{}, false
	}
	var candidates []tree.ID
	for _, leaf := range c.leaves {
		pattern := patternOf(leaf)
		if app, fits := gapIn(fill(pattern, gap, leaf.Env, leaf.Cluster), name); fits {
			candidates = append(candidates, tree.ID{App: app, Env: leaf.Env, Cluster: leaf.Cluster})
		}
		// Without the cluster to end it, any name that starts like the app's would fit.
		env, fits := gapIn(fill(pattern, leaf.App, gap, leaf.Cluster), name)
		if fits && strings.Contains(pattern, "{cluster}") {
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
