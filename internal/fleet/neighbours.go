package fleet

import (
	"context"
	"errors"
	"slices"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
)

// Neighbours renders the unselected leaves that lie in the cluster directories of some leaves, and are not known yet.
// Nobody has selected them, so one that does not render is no error: it is named in broken.
func (f *Fleet) Neighbours(
	ctx context.Context, of, known []render.Leaf,
) (neighbours []render.Leaf, broken []string, err error) {
	directories := map[string]bool{}
	for _, leaf := range of {
		directories[leaf.Cluster] = true
		directories[leaf.ClusterName] = true
	}
	isKnown := map[tree.ID]bool{}
	for _, leaf := range known {
		isKnown[leaf.ID] = true
	}
	var wanted []string
	for _, leaf := range f.Tree.Leaves {
		if directories[leaf.Cluster] && !isKnown[leaf.ID] && !f.Selection.Matches(leaf.ID) {
			wanted = append(wanted, leaf.String())
		}
	}
	if len(wanted) == 0 {
		return nil, nil, nil
	}
	rendered, err := f.Select(tree.Selection{Prefixes: wanted}).Observed(WithoutWarnings{f.Observer}).Render(ctx)
	if err == nil {
		return rendered.Leaves, nil, nil
	}
	if failure, isFailure := errors.AsType[*render.Failure](err); isFailure {
		neighbours = failure.Rendered
	}
	for _, leaf := range neighbours {
		isKnown[leaf.ID] = true
	}
	broken = slices.DeleteFunc(wanted, func(name string) bool {
		id, _ := tree.ParseID(name)
		return isKnown[id]
	})
	return neighbours, broken, ctx.Err()
}
