package bootstrap

import (
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/argocd"
)

// Cluster is the part of a fleet that is on one cluster.
type Cluster struct {
	Name     string
	Leaves   []render.Leaf // all that have an Application
	Selected []render.Leaf // the bootstrap leaves to apply
}

// Select finds the one cluster that a selection means. Its Clusters may hold a clusterName in place of a directory.
func Select(fleet *render.Render, selection tree.Selection) (Cluster, error) {
	typed := selection.Clusters
	named := func(leaf render.Leaf) bool { return slices.Equal(typed, []string{leaf.ClusterName}) }
	byName := slices.ContainsFunc(fleet.Leaves, named)
	if byName {
		selection.Clusters = nil
	}
	var all, names []string
	for _, leaf := range fleet.Leaves {
		all = append(all, leaf.ClusterName)
		if selection.Matches(leaf.ID) && (!byName || named(leaf)) {
			names = append(names, leaf.ClusterName)
		}
	}
	switch names = distinct(names); {
	case len(names) == 0:
		return Cluster{}, problem.In("", "no selected leaf is on the cluster %s", strings.Join(typed, ", ")).
			WithHint("The nearest clusters: %s.", strings.Join(problem.Nearest(strings.Join(typed, ""), distinct(all), 3), ", "))
	case len(names) > 1:
		return Cluster{}, problem.In("", "bootstrap takes one cluster, but %d are selected: %s", len(names), strings.Join(names, ", ")).
			WithHint("Give one of these names to --cluster.")
	}
	found := Cluster{Name: names[0]}
	for _, leaf := range fleet.Leaves {
		if leaf.ClusterName != found.Name || leaf.Application.File == "" {
			continue
		}
		found.Leaves = append(found.Leaves, leaf)
		if isBootstrap(leaf) && selection.Matches(leaf.ID) {
			found.Selected = append(found.Selected, leaf)
		}
	}
	if len(found.Leaves) == 0 {
		return found, problem.In("", "no leaf on %s has an Application, so Argo CD would have nothing to adopt", found.Name).
			WithHint(`Set argocd { repoURL = "..." } in the root module.`)
	}
	return found, nil
}

// Facts returns a leaf's facts that say how to reach the cluster.
func (c Cluster) Facts() (render.Facts, error) {
	for _, leaf := range c.Leaves {
		if first := c.Leaves[0]; leaf.Context != first.Context {
			return render.Facts{}, fmt.Errorf("%s and %s give the cluster %s different contexts, %q and %q\nchoose one with --context",
				first.ID, leaf.ID, c.Name, first.Context, leaf.Context)
		}
	}
	return c.Leaves[0].Facts, nil
}

// Stale returns what is wrong with the cluster's part of the output directory.
func (c Cluster) Stale(plan *outdir.Plan) []problem.Finding {
	return slices.DeleteFunc(plan.Findings(), func(finding problem.Finding) bool {
		return !strings.HasPrefix(finding.File, c.folder()+"/") &&
			!slices.ContainsFunc(c.Leaves, func(leaf render.Leaf) bool { return strings.HasPrefix(finding.File, leaf.String()+"/") })
	})
}

func (c Cluster) folder() string { return argocd.ApplicationsDir + "/" + c.Name }

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
