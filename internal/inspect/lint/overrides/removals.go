package overrides

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint"
	"fleetgen/internal/pkl/syntax"
)

// mostRetries bounds how often a leaf is rendered to find which of its overrides is needed after all.
const mostRetries = 20

// redundantOverrides reports the overrides that equal `super` wherever they are evaluated. That
// makes each removable alone; a trial without them all covers what no value shows, such as a key's presence.
func redundantOverrides(ctx context.Context, trials *trials, repeats []watched) (findings []lint.Finding, err error) {
	suspects := slices.DeleteFunc(slices.Clone(repeats), func(r watched) bool { return !r.only(yes) })
	removable, doubted, err := tryRemovals(ctx, trials, nil, suspects)
	// Of two that stand in for each other, the lower one is the repeat.
	slices.SortStableFunc(doubted, func(a, b watched) int { return cmp.Compare(len(b.module.ancestors), len(a.module.ancestors)) })
	for retry := 0; err == nil && len(doubted) > 0 && retry < mostRetries; retry++ {
		var next []watched
		next, doubted = unrelated(doubted)
		removable, _, err = tryRemovals(ctx, trials, removable, next)
	}
	if err != nil {
		return nil, err
	}
	if len(doubted) > 0 && trials.options.Notify != nil {
		trials.options.Notify(fmt.Sprintf("not checking %d more of the overrides that may be redundant, such as %s:%d: remove those reported, and lint again",
			len(doubted), problem.Path(doubted[0].module.path), doubted[0].Line))
	}
	for _, r := range removable {
		findings = append(findings, r.module.finding(lint.RedundantOverride, r.Line,
			r.label()+" repeats the inherited value", "Remove it: the output stays the same."))
	}
	return findings, nil
}

// tryRemovals renders without the known and the suspects. It adds to the known those suspects whose leaves stay the same.
func tryRemovals(ctx context.Context, trials *trials, known, suspects []watched) (removable, doubted []watched, err error) {
	edits := map[*module][]syntax.Edit{}
	for _, r := range slices.Concat(known, suspects) {
		edits[r.module] = append(edits[r.module], syntax.Removal(*r.Member))
	}
	texts, err := rewriteAll(edits)
	if err != nil {
		return nil, nil, err
	}
	var edited []*module
	for _, r := range suspects {
		edited = append(edited, r.module)
	}
	same, err := trials.run(ctx, texts, slices.Compact(edited), ignore)
	for _, r := range suspects {
		if same.covers(r.module) {
			known = append(known, r)
		} else {
			doubted = append(doubted, r)
		}
	}
	return known, doubted, err
}

// unrelated picks overrides that share no leaf, so that one trial judges each of them alone.
func unrelated(overrides []watched) (picked, rest []watched) {
	taken := map[user]bool{}
	for _, r := range overrides {
		if slices.ContainsFunc(r.module.users, func(u user) bool { return taken[u] }) {
			rest = append(rest, r)
			continue
		}
		for _, u := range r.module.users {
			taken[u] = true
		}
		picked = append(picked, r)
	}
	return picked, rest
}
