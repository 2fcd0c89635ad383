package helm

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// elsewhere joins a leaf's name to the cluster that one of its hand-written Applications deploys to.
const elsewhere = " to "

func clashes(rendered *render.Render, attempts []attempt) problem.List {
	leaves, clusterAt := map[string]render.Leaf{}, map[string]string{}
	for _, leaf := range rendered.Leaves {
		leaves[leaf.String()] = leaf
	}
	for _, attempt := range attempts {
		if leaf := leaves[attempt.Leaf]; path.Base(leaf.Application.File) == attempt.ID.Name+".yaml" {
			clusterAt[attempt.spec.Destination.String()] = leaf.ClusterName
		}
	}
	all, extra := &render.Render{Leaves: slices.Clone(rendered.Leaves)}, map[tree.ID][]render.File{}
	for _, attempt := range attempts {
		leaf, target := leaves[attempt.Leaf], attempt.spec.Destination.String()
		id, cluster := leaf.ID, cmp.Or(clusterAt[target], target)
		generated := path.Base(leaf.Application.File) == attempt.ID.Name+".yaml"
		if !generated && target != "in-cluster" && target != "https://kubernetes.default.svc" && cluster != leaf.ClusterName {
			id.Cluster += elsewhere + cluster
			if _, known := extra[id]; !known {
				extra[id] = nil
				all.Leaves = append(all.Leaves, render.Leaf{ID: id, Facts: render.Facts{ClusterName: cluster, DeclaresClusters: true}})
			}
		}
		for _, release := range attempt.releases {
			extra[id] = append(extra[id], render.File{Path: "release " + release.Name + " of " + release.Chart, Objects: release.owned()})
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

func (d destination) String() string { return cmp.Or(d.Server, d.Name) }

// owned lists each object once: a chart that repeats one is still its only owner.
func (r *Release) owned() (ids []manifest.ID) {
	seen := map[manifest.ID]bool{}
	for _, object := range r.Objects {
		id := object.ID
		id.Namespace = cmp.Or(id.Namespace, r.Namespace)
		if !IsHook(object) && !seen[id] {
			ids, seen[id] = append(ids, id), true
		}
	}
	return ids
}
