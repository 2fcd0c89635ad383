package charts

import (
	"cmp"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

const clashRule problem.Rule = "clash"

// elsewhere joins a leaf's name to the cluster that one of its hand-written Applications deploys to.
const elsewhere = " to "

// clashes finds the objects that have two owners once the charts' objects are counted too.
func clashes(rendered *render.Render, installations []fleet.Installation) problem.List {
	all := &render.Render{Leaves: slices.Clone(rendered.Leaves)}
	extra := map[tree.ID][]render.File{}
	for _, result := range installations {
		id := result.Owner.ID
		if cluster := result.Cluster.ClusterName; cluster != result.Owner.ClusterName {
			// A stand-in leaf on that other cluster owns the objects.
			id.Cluster += elsewhere + cluster
			if _, known := extra[id]; !known {
				extra[id] = nil
				facts := render.Facts{ClusterName: cluster, DeclaresClusters: true}
				all.Leaves = append(all.Leaves, render.Leaf{ID: id, Facts: facts})
			}
		}
		for _, release := range result.Releases {
			name := "release " + release.Name + " of " + release.Chart
			extra[id] = append(extra[id], render.File{Path: name, Objects: owned(release)})
		}
	}
	problems := all.Clashes(extra)
	for _, clash := range problems {
		for i, leaf := range clash.Leaves {
			clash.Leaves[i], _, _ = strings.Cut(leaf, elsewhere)
		}
	}
	return problems
}

// owned lists each object once: a chart that repeats one is still its only owner.
func owned(release helm.Release) (ids []manifest.ID) {
	seen := map[manifest.ID]bool{}
	for _, object := range release.Objects {
		id := object.ID
		id.Namespace = cmp.Or(id.Namespace, release.Namespace)
		if !argocd.IsHook(object) && !seen[id] {
			seen[id] = true
			ids = append(ids, id)
		}
	}
	return ids
}
