package gates

import (
	"context"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint"
)

func (k *Keeper) judgeLint(ctx context.Context, moves []*Move) error {
	forward := slices.DeleteFunc(slices.Clone(moves), func(m *Move) bool { return m.Back })
	if len(forward) == 0 {
		return nil
	}
	before, after, err := k.Sides(ctx, forward)
	if err != nil {
		return err
	}
	from, to := lint.State{Fleet: k.fleet, Leaves: before}, lint.State{Fleet: k.fleet, Leaves: after}
	brought, err := lint.NewErrors(ctx, from, to)
	if err != nil {
		return err
	}
	moved := byLeaf(k, forward)
	for _, finding := range brought.Findings {
		blamed := movesOf(finding.Leaves, moved)
		if len(blamed) == 0 { // such as another app's object that a promoted CRD or policy refuses
			blamed = sharingClusters(forward, finding.Leaves, after)
		}
		for _, m := range blamed {
			m.block(Lint, problem.In("", "a new %s error: %s", finding.Rule, finding.Message).
				WithHint("It is in %s.", problem.Some(finding.Leaves, 3)))
		}
	}
	return judgePolicyFiles(ctx, to, moved)
}

// judgePolicyFiles blocks the moves below a policy that cannot be applied, since it would object to nothing.
func judgePolicyFiles(ctx context.Context, state lint.State, moved map[tree.ID]*Move) error {
	mistakes, err := lint.OfPolicyFiles(ctx, state)
	for _, finding := range mistakes.Findings {
		for _, m := range movesOf(finding.Leaves, moved) {
			m.block(Lint, problem.In("", "%s cannot be applied: %s", problem.Path(finding.File), finding.Message).
				WithHint("Mend it first; `fleetgen lint` shows where."))
		}
	}
	return err
}

func movesOf(leaves []string, moved map[tree.ID]*Move) (moves []*Move) {
	for _, leaf := range leaves {
		if id, _ := tree.ParseID(leaf); moved[id] != nil && !slices.Contains(moves, moved[id]) {
			moves = append(moves, moved[id])
		}
	}
	return moves
}

func sharingClusters(moves []*Move, names []string, all []render.Leaf) []*Move {
	clusters := map[string]bool{}
	for _, leaf := range all {
		if slices.Contains(names, leaf.String()) {
			clusters[leaf.ClusterName] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(moves), func(m *Move) bool {
		return !slices.ContainsFunc(m.After, func(leaf render.Leaf) bool { return clusters[leaf.ClusterName] })
	})
}
