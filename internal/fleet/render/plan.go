package render

import (
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/outdir"
	"fleetgen/internal/fleet/tree"
)

// Plan compares the render of a selection with the output directory.
func (r *Render) Plan(out *outdir.Dir, fleet *tree.Fleet, selection tree.Selection) (*outdir.Plan, error) {
	if sets, err := out.Owners(outdir.ApplicationSetsIndex); err != nil {
		return nil, err
	} else if len(sets) > 0 {
		const message = "this is a directory of `fleetgen appset`: it holds the Applications of %s"
		return nil, problem.In(out.Path(), message, sets[0].Owner).
			WithHint("Rendering a fleet here would remove them. Give -m another directory.")
	}
	scope := outdir.Scope{Exists: forOwners(fleet.Has)}
	if !selection.All() {
		scope.Covers = forOwners(selection.Matches)
	}
	// What other shards have published is about to change, so it is not compared.
	if whole := selection.Unsharded(); whole.All() {
		scope.Share = selection.Shard.HasPath
	} else {
		published, err := r.publishedNamesakes(out, whole)
		if err != nil {
			return nil, err
		}
		if problems := clashes(r.Leaves, published); len(problems) > 0 {
			return nil, &Failure{Problems: problems.Merged(), Leaves: len(r.Leaves)}
		}
	}
	units := make([]outdir.Unit, len(r.Leaves))
	for i, leaf := range r.Leaves {
		units[i] = leaf.unit()
	}
	return out.Plan(units, scope)
}

func (l *Leaf) unit() outdir.Unit {
	unit := outdir.Unit{Owner: l.String(), Index: l.Cluster, Folder: l.String(), Files: make([]outdir.File, len(l.Files))}
	if l.DeclaresClusters || l.ClusterName != l.Cluster {
		unit.Cluster = l.ClusterName
	}
	for i, file := range l.Files {
		unit.Files[i] = outdir.File{Path: file.Path, Data: file.Data}
	}
	return unit
}

func forOwners(test func(tree.ID) bool) func(owner string) bool {
	return func(owner string) bool {
		id, isLeaf := tree.ParseID(owner)
		return isLeaf && test(id)
	}
}
