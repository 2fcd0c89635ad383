package render

import (
	"context"
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
)

// checkAcrossShards finds objects with two writers when the writers are in different shards, which can happen
// if two directories share a clusterName. Each name is assigned to one shard, by [tree.Shard.HasClusterName].
// A shard that renders a name assigned to another renders all shards' leaves, so one of the two always looks.
func (r *Render) checkAcrossShards(
	ctx context.Context, fleet *tree.Fleet, selection tree.Selection, options Options,
) error {
	names, files := r.sharedWithOthers(selection.Shard)
	if len(names)+len(files) == 0 {
		return nil
	}
	r.Warnings = append(r.Warnings, wideningWarning(names, files))
	options.Progress = nil
	whole, err := Fleet(ctx, fleet, selection.Unsharded(), options)
	if err != nil {
		return err
	}
	var problems problem.List
	for _, leaf := range whole.Leaves {
		if selection.Matches(leaf.ID) {
			continue
		}
		if names[leaf.ClusterName] {
			r.neighbours = append(r.neighbours, leaf)
		}
		for _, file := range leaf.Files {
			if first, taken := files[strings.ToLower(file.Path)]; taken {
				clash := problem.In("", "both %s and %s render %s", first, leaf.ID, file.Path).WithHint("Rename one of them.")
				clash.Leaves = []string{first.String(), leaf.String()}
				problems = append(problems, clash)
			}
		}
	}
	if len(problems) > 0 {
		return &Failure{Problems: problems, Leaves: len(whole.Leaves)}
	}
	return nil
}

// sharedWithOthers returns the rendered cluster names, and files in lower case, that another shard may have too.
func (r *Render) sharedWithOthers(shard tree.Shard) (names map[string]bool, files map[string]tree.ID) {
	names, files = map[string]bool{}, map[string]tree.ID{}
	if _, all := shard.Clusters(); shard.Count < 2 || all < 2 {
		return names, files
	}
	for _, leaf := range r.Leaves {
		if !shard.HasClusterName(leaf.ClusterName) {
			names[leaf.ClusterName] = true
		}
		for _, file := range leaf.Files {
			if !shard.HasPath(file.Path) {
				files[strings.ToLower(file.Path)] = leaf.ID
			}
		}
	}
	return names, files
}

func wideningWarning(names map[string]bool, files map[string]tree.ID) problem.Problem {
	shared := "the clusterName " + problem.Some(slices.Sorted(maps.Keys(names)), 3)
	if len(names) == 0 {
		shared = problem.Some(slices.Sorted(maps.Keys(files)), 3)
	}
	return problem.In("", "another shard may use %s too, so this one evaluated their leaves as well", shared).
		WithHint("That only costs time. " +
			"To save it, give each cluster one directory name, and make that part of its `clusterName`.")
}

// WithNeighbours returns the render plus the leaves that other shards have in its clusters.
func (r *Render) WithNeighbours() *Render {
	leaves := slices.Concat(r.Leaves, r.neighbours)
	slices.SortFunc(leaves, func(a, b Leaf) int { return a.Compare(b.ID) })
	return &Render{Leaves: leaves}
}
