package gates

import (
	"context"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/manifest"
)

// Sides returns all of the fleet's leaves before and after some moves.
func (k *Keeper) Sides(ctx context.Context, moves []*Move) (before, after []render.Leaf, err error) {
	state, err := k.State(ctx)
	if err != nil {
		return nil, nil, err
	}
	moved := byLeaf(k, moves)
	still := slices.DeleteFunc(slices.Clone(state.Leaves), func(leaf render.Leaf) bool { return moved[leaf.ID] != nil })
	before, after = still, slices.Clone(still)
	for _, m := range moves {
		before = append(before, m.Before...)
		after = append(after, m.After...)
	}
	byName := func(a, b render.Leaf) int { return a.Compare(b.ID) }
	slices.SortFunc(before, byName)
	slices.SortFunc(after, byName)
	return before, after, nil
}

func byLeaf(k *Keeper, moves []*Move) map[tree.ID]*Move {
	moved := map[tree.ID]*Move{}
	for _, m := range moves {
		for _, id := range k.Members(m.Key) {
			moved[id] = m
		}
	}
	return moved
}

// Passing returns the moves that change something and are not blocked.
func Passing(moves []*Move) []*Move {
	return slices.DeleteFunc(slices.Clone(moves), func(m *Move) bool { return m.Blocked() || !m.Changes() })
}

// judgeHandovers blocks each move that takes or gives an object while the other app stays behind.
func (k *Keeper) judgeHandovers(ctx context.Context, moves []*Move) error {
	_, after, err := k.Sides(ctx, moves)
	if err != nil {
		return err
	}
	moved := byLeaf(k, moves)
	for _, clash := range (&render.Render{Leaves: after}).CertainClashes() {
		for _, pair := range [][2]*render.Leaf{{clash.First, clash.Second}, {clash.Second, clash.First}} {
			taker, keeper := pair[0], pair[1]
			m := moved[taker.ID]
			if m != nil && !m.Blocked() && !holds(only(m.Before, []tree.ID{taker.ID}), taker, clash.Object) {
				m.block(Handover, problem.In("", "%s takes %s, which %s still has", taker.ID, clash.Object, keeper.ID).
					WithHint("Move both apps together: %s %s", taker.App, keeper.App))
			}
		}
	}
	for _, m := range Passing(moves) {
		if err := k.judgeGiving(ctx, m, after); err != nil {
			return err
		}
	}
	return nil
}

// holds reports whether any of the leaves has an object that owner has or had, in the same place.
func holds(leaves []render.Leaf, owner *render.Leaf, object manifest.ID) bool {
	return holder(leaves, owner, object) != nil
}

func holder(leaves []render.Leaf, owner *render.Leaf, object manifest.ID) *render.Leaf {
	wanted, placed := owner.Place(object)
	for i := range leaves {
		leaf := &leaves[i]
		if leaf.ClusterName != owner.ClusterName || !render.CertainlyMeet(leaf, owner, placed) {
			continue
		}
		for _, file := range leaf.Files {
			for _, id := range file.Objects {
				if there, _ := leaf.Place(id); there == wanted {
					return leaf
				}
			}
		}
	}
	return nil
}

// judgeGiving blocks a move that drops an object which, at the same commit, an app that stays behind has taken.
func (k *Keeper) judgeGiving(ctx context.Context, m *Move, after []render.Leaf) error {
	for i := range m.Before {
		giver := &m.Before[i]
		own := only(m.After, []tree.ID{giver.ID})
		var dropped []manifest.ID
		for _, file := range giver.Files {
			for _, object := range file.Objects {
				if !holds(own, giver, object) && !holds(after, giver, object) {
					dropped = append(dropped, object)
				}
			}
		}
		if len(dropped) == 0 {
			continue
		}
		others, err := k.neighboursAt(ctx, m, after)
		if err != nil {
			return err
		}
		for _, object := range dropped {
			if taker := holder(others, giver, object); taker != nil {
				m.block(Handover, problem.In("", "%s hands %s to %s, which would not have it yet", giver.ID, object, taker.ID).
					WithHint("It would be pruned. Move both apps together: %s %s", m.App, taker.App))
				return nil
			}
		}
	}
	return nil
}

// neighboursAt renders, from a move's commit, the other apps' pinned stages that have a leaf in one of its clusters.
func (k *Keeper) neighboursAt(ctx context.Context, m *Move, known []render.Leaf) (leaves []render.Leaf, err error) {
	directories, names := map[string]bool{}, map[string]bool{}
	for _, leaf := range m.Before {
		directories[leaf.Cluster], names[leaf.ClusterName] = true, true
	}
	for _, leaf := range known {
		directories[leaf.Cluster] = directories[leaf.Cluster] || names[leaf.ClusterName]
	}
	var requests []fleet.Request
	for _, key := range k.PinnedKeys() {
		ids := k.Members(key)
		if key.App != m.App && slices.ContainsFunc(ids, func(id tree.ID) bool { return directories[id.Cluster] }) {
			requests = append(requests, fleet.Request{Commit: m.To.Commit, Leaves: ids, Pin: key})
		}
	}
	err = k.Prepare(ctx, requests)
	for _, request := range requests {
		leaves = append(leaves, k.renders[nameOf(request)].Leaves...)
	}
	return leaves, err
}
