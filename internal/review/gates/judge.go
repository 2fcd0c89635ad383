package gates

import (
	"context"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/git"
)

// Judge adds the blocks of moves that are to be made together. With force, it lifts those that it can in their pins.
func (k *Keeper) Judge(ctx context.Context, moves []*Move, force bool) error {
	for _, m := range moves {
		if err := k.judgeHistory(ctx, m); err != nil {
			return err
		}
		m.force(force)
	}
	// An app that is blocked may be the one that another needs, so the rest are judged again without it.
	for judged := 0; len(Passing(moves)) != judged; {
		passing := Passing(moves)
		judged = len(passing)
		if err := k.judgeHandovers(ctx, passing); err != nil {
			return err
		}
		if len(Passing(passing)) < judged {
			continue
		}
		if err := k.judgeLint(ctx, passing); err != nil {
			return err
		}
		for _, m := range passing {
			m.force(force)
		}
	}
	return nil
}

func (m *Move) force(wanted bool) {
	for _, block := range m.Standing() {
		gate := string(block.Rule)
		if wanted && slices.Contains(Forceable, block.Rule) && !slices.Contains(m.To.Forced, gate) {
			m.To.Forced = append(m.To.Forced, gate)
		}
	}
}

func (k *Keeper) judgeHistory(ctx context.Context, m *Move) error {
	if stale, err := k.judgeStart(ctx, m); err != nil || stale || m.Back || m.broken {
		return err
	}
	if err := k.judgeLifetime(ctx, m); err != nil || !m.Changes() {
		return err
	}
	for _, left := range k.history.trailTo(m.Key, m.From).left {
		alike, err := k.alike(ctx, m.Key, left.Commit, m.To.Commit, k.Listed(m.Key, left))
		if err != nil {
			return err
		}
		if alike {
			m.block(Hold, problem.In("", "the stage was rolled back from %s, which renders the same", git.Short(left.Commit)).
				WithHint("Merge a fix, and promote that."))
			break
		}
	}
	if err := k.judgeUndoing(ctx, m); err != nil {
		return err
	}
	if m.To.Hotfix != "" {
		return k.judgeHotfix(ctx, m)
	}
	return k.judgeOrder(ctx, m)
}

// judgeStart refuses to move a pin that the branch has moved since. The older one would look like a rollback.
func (k *Keeper) judgeStart(ctx context.Context, m *Move) (stale bool, _ error) {
	h := k.history
	merged := h.merged(m.Key)
	if merged.Commit == "" || merged.Commit == m.From.Commit {
		return false, nil
	}
	if known, err := h.repo.IsAncestor(ctx, merged.setBy, "HEAD"); err != nil || known {
		return false, err
	}
	m.block(Unsound, problem.In("", "%s has a newer pin than this checkout", h.branch.Name).
		WithHint("Pull or rebase, and try again."))
	return true, nil
}

// judgeLifetime refuses a commit that nothing keeps in the repository.
func (k *Keeper) judgeLifetime(ctx context.Context, m *Move) error {
	h := k.history
	if _, onBranch := h.index[m.To.Commit]; onBranch || m.To.Commit == m.From.Commit {
		return nil
	}
	if m.To.Hotfix != "" {
		tagged, err := h.repo.FindCommit(ctx, "refs/tags/"+m.To.Hotfix)
		if err == nil && tagged != m.To.Commit {
			m.block(Unsound, problem.In("", "the tag %s is missing, or not at %s", m.To.Hotfix, git.Short(m.To.Commit)).
				WithHint("Only the tag keeps a hotfix's commit. Push it, and fetch it here."))
		}
		return err
	}
	merged, err := h.repo.IsAncestor(ctx, m.To.Commit, h.branch.Commit)
	if err == nil && !merged {
		m.block(Unsound, problem.In("", "%s is not part of %s", git.Short(m.To.Commit), h.branch.Name).
			WithHint("A squash or a rebase would orphan it. Merge the change first, and then promote."))
	}
	return err
}

func (k *Keeper) judgeUndoing(ctx context.Context, m *Move) error {
	if m.From.Hotfix == "" {
		return nil
	}
	kept, err := k.history.repo.Contains(ctx, m.To.Commit, m.From.Commit, k.history.isGenerated)
	if err == nil && !kept {
		m.block(Hotfix, problem.In("", "%s would undo the hotfix %s", git.Short(m.To.Commit), m.From.Hotfix).
			WithHint("Merge or cherry-pick the fix into %s, and promote that.\n"+
				"If a later change has replaced the fix, pass --force.", k.history.branch.Name))
	}
	return err
}

// judgeHotfix lets a hotfix carry nothing but itself past the earlier stages.
func (k *Keeper) judgeHotfix(ctx context.Context, m *Move) error {
	if m.From.Commit == "" {
		m.block(Hotfix, problem.In("", "the stage has no pin for a hotfix to branch from"))
		return nil
	}
	branched, err := k.history.repo.IsAncestor(ctx, m.From.Commit, m.To.Commit)
	if err != nil {
		return err
	}
	own, err := k.history.position(ctx, m.From.Commit)
	if err != nil {
		return err
	}
	fork, err := k.history.position(ctx, m.To.Commit)
	for i := fork; i < own && branched && err == nil; i++ {
		var commit git.Commit
		commit, err = k.history.at(ctx, i)
		branched = !k.history.touches(commit, m.inputs)
	}
	if err == nil && !branched {
		from := git.Short(m.From.Commit)
		m.block(Hotfix, problem.In("", "%s is not branched from the stage's pin, %s", m.To.Hotfix, from).
			WithHint("Start the fix there: git switch -c fix %s", from))
	}
	return err
}
