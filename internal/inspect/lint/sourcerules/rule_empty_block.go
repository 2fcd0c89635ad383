package sourcerules

import (
	"fmt"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/probe"
	"fleetgen/internal/pkl/syntax"
)

// emptyBlocks finds the blocks with no members that, on every leaf, amend something which has some.
func emptyBlocks(probes *probeSet, set *moduleSet) func() []problem.Finding {
	var planted []watched
	for s := range set.sites {
		if !s.isEmptyBlock() || len(s.module.ancestors) == 0 || s.Kind == syntax.Entry && !s.hasInheritedOwner() {
			continue
		}
		planted = append(planted, watched{s, probes.plant(s.module, func(p *observation) []edit.Edit {
			if s.Kind == syntax.Property {
				inherited := superOf(s.Member, s.module.text)
				return []edit.Edit{probe.OnBody(s.Bodies[0], p.answer(s.isFilled(inherited)))}
			}
			// For a key that is new, `super` gives the mapping's default, so the mapping itself is asked.
			owner := superOf(s.steps[len(s.steps)-2], s.module.text)
			inherited := fmt.Sprintf("(if (%[1]s is Dynamic) %[1]s.toMap() else %[1]s).getOrNull(%s)",
				owner, s.Key.In(s.module.text))
			return []edit.Edit{probe.OnBody(s.siblings(), p.answer(s.isFilled(inherited)))}
		})})
	}
	return func() (findings []problem.Finding) {
		for _, w := range planted {
			if w.only(yes) {
				findings = append(findings, w.module.finding(rulenames.EmptyBlock, w.Line,
					"the empty block clears nothing: "+w.label()+" keeps what it inherits",
					"A block amends. To clear a field, assign `null`, `new Mapping {}` or `new Listing {}`; "+
						"to leave an object out, use `drop`. Otherwise remove the block."))
			}
		}
		return findings
	}
}

func (s site) isEmptyBlock() bool {
	if s.Kind != syntax.Property && s.Kind != syntax.Entry || s.Modifiers != nil || isDefault(s.Member) {
		return false
	}
	return s.Value.Empty() && !lacksPlainBody(s.Member) && len(s.Bodies[0].Members) == 0 && s.isOneLine(s.Key)
}

// isFilled is a Pkl condition: the inherited value has members. An object's fields may be the template's,
// such as its name, so they count only if a layer above writes something there.
func (s site) isFilled(inherited string) string {
	condition := "let (inherited = " + inherited + ") inherited is Mapping|Listing && !inherited.isEmpty"
	hasContent := func(body syntax.Body) bool { return len(body.Members) > 0 }
	fills := func(other site) bool {
		return s.mayBe(other) && (slices.ContainsFunc(other.Bodies, hasContent) || !other.Value.Empty())
	}
	if s.inherits(fills) || s.mayAmendUpstream() {
		condition += " || inherited is Dynamic && inherited.length() > 0" +
			" || inherited is Dynamic|Typed && inherited.toMap().values.any((it) -> it != null)"
	}
	return condition
}
