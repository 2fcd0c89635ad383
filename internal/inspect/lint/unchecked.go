package lint

import (
	"cmp"
	"slices"

	"fleetgen/internal/base/problem"
)

// Unchecked is something that a rule could not judge. It is no finding, and no pass either.
type Unchecked struct {
	Rule    problem.Rule
	Subject string // a kind or a policy
	Reason  string
	Objects int
	Leaves  []string
}

// uncheckedIn passes over the leaves that have disabled the rule.
func (d *directives) uncheckedIn(results []judged) (list []Unchecked) {
	type cause struct {
		rule            problem.Rule
		subject, reason string
	}
	objects := map[cause][]*object{}
	for _, result := range results {
		for _, flaw := range result.flaws {
			if flaw.unchecked != "" && !d.disable(d.index.AboveLeaf(result.object.leaf.ID), flaw.rule) {
				key := cause{flaw.rule, flaw.unchecked, flaw.message}
				objects[key] = append(objects[key], result.object)
			}
		}
	}
	for key, affected := range objects {
		affected = slices.Compact(affected)
		var leaves []string
		for _, o := range affected {
			leaves = append(leaves, o.leaf.String())
		}
		sortLeaves(leaves)
		list = append(list, Unchecked{key.rule, key.subject, key.reason, len(affected), slices.Compact(leaves)})
	}
	slices.SortFunc(list, func(a, b Unchecked) int {
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Reason, b.Reason))
	})
	return list
}
