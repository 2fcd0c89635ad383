package sourcerules

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/syntax"
)

// plantRepeats compares each override with `super`, which is late-bound: on each leaf it is the
// value that the field would have without the override.
func plantRepeats(probes *probeSet, set *moduleSet) (repeats []watched) {
	for s := range set.sites {
		// To spell out the default of a property that no layer sets is no repeat.
		if !s.overrides() || s.isCaptured() || s.Kind == syntax.Property && !s.inherits(s.mayBe) && !s.mayAmendUpstream() {
			continue
		}
		repeats = append(repeats, watched{s, probes.plant(s.module, func(p *observation) []edit.Edit {
			// Pkl's == takes 1 for 1.0, and 1.gib for 1024.mib. Their texts differ.
			inherited := superOf(s.Member, s.module.text)
			same := `own is String|Number|Boolean|DataSize|Duration|List && ` +
				`(let (other = ` + inherited + `) own == other && "\(own)" == "\(other)")`
			test := p.answer(same)
			if p.cutOff = probes.cutOffBy(s); p.cutOff != nil {
				test = p.say(begun) + " && " + test
			}
			return []edit.Edit{{Span: s.Value, Before: " let (own = ", After: ") if (" + test + ") own else null;"}}
		})})
	}
	return repeats
}

// isCaptured reports whether the body around the member mentions its bare name.
// Without the member, that name may mean something else.
func (s site) isCaptured() bool {
	if s.Kind != syntax.Property {
		return false
	}
	scope := s
	for i := len(s.enclosing) - 1; i >= 0 && isGenerator(s.enclosing[i]); i-- {
		scope.Member = s.enclosing[i]
		scope.enclosing = s.enclosing[:i]
	}
	body := scope.siblings()
	tokens := syntax.Tokens(body.In(s.module.text))
	for i, token := range tokens {
		if token.Kind != syntax.Word || strings.Trim(token.Text, "`") != s.Name {
			continue
		}
		isAccess := i > 0 && tokens[i-1].Text == "." && (i < 2 || tokens[i-2].Text != ".")
		isKey := func(other site) bool {
			return other.Kind == syntax.Property && other.Key.Start == body.Start+token.Offset
		}
		if !isAccess && !slices.ContainsFunc(s.module.sites, isKey) {
			return true
		}
	}
	return false
}

// maxRetries bounds how often a leaf is rendered to find which of its overrides is needed after all.
const maxRetries = 20

// redundantOverrides reports the overrides that equal `super` wherever they are evaluated. That
// makes each removable alone; a trial without them all covers what no value shows, such as a key's presence.
func redundantOverrides(
	ctx context.Context, input *Input, repeats []watched,
) (fixes []Fix, findings []problem.Finding, err error) {
	suspects := slices.DeleteFunc(slices.Clone(repeats), func(r watched) bool { return !r.only(yes) })
	removable, doubted, err := tryRemovals(ctx, input, nil, suspects)
	// Of two that stand in for each other, the lower one is the repeat.
	slices.SortStableFunc(doubted, func(a, b watched) int {
		return cmp.Compare(len(b.module.ancestors), len(a.module.ancestors))
	})
	for retry := 0; err == nil && len(doubted) > 0 && retry < maxRetries; retry++ {
		var next []watched
		next, doubted = unrelated(doubted)
		removable, _, err = tryRemovals(ctx, input, removable, next)
	}
	if err != nil {
		return nil, nil, err
	}
	for _, r := range slices.CompactFunc(doubted, func(a, b watched) bool { return a.module == b.module }) {
		findings = append(findings, r.module.finding(rulenames.UncheckedModule, r.Line,
			"lint has run out of renders to tell which overrides here are redundant",
			"Remove those that it reports, and lint again. If there are none, say `// lint:disable redundant-override`."))
	}
	for _, r := range removable {
		fixes = append(fixes, r.removal())
	}
	return fixes, findings, nil
}

// tryRemovals renders without the known and the suspects.
// It adds to the known those suspects whose leaves stay the same.
func tryRemovals(
	ctx context.Context, input *Input, known, suspects []watched,
) (removable, doubted []watched, err error) {
	edits := map[*module][]edit.Edit{}
	for _, r := range slices.Concat(known, suspects) {
		edits[r.module] = append(edits[r.module], edit.Removal(*r.Member))
	}
	texts, err := rewriteAll(edits)
	if err != nil {
		return nil, nil, err
	}
	var edited []*module
	for _, r := range suspects {
		edited = append(edited, r.module)
	}
	same, err := input.try(ctx, fleet.Trial{Sources: texts}, slices.Compact(edited), nil)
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
