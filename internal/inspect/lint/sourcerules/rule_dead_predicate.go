package sourcerules

import (
	"fmt"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/probe"
	"fleetgen/internal/pkl/syntax"
)

// deadPredicates finds those that are applied, and match on no leaf. One that is never applied,
// as under a false `when`, may be waiting for its day.
func deadPredicates(probes *probeSet, set *moduleSet) func() []problem.Finding {
	var planted []watched
	for s := range set.sites {
		if s.Kind != syntax.Predicate {
			continue
		}
		planted = append(planted, watched{s, probes.plant(s.module, func(p *observation) []edit.Edit {
			missed := "false"
			if field, _ := wantedName(s); field != "" {
				missed = "!" + p.sayWith(no, "List("+field+")")
			}
			return []edit.Edit{
				probe.OnBody(s.siblings(), p.say(reached)),
				{Span: s.Key, Before: "if (", After: ") " + p.say(yes) + " else " + missed},
			}
		})})
	}
	return func() (findings []problem.Finding) {
		for _, w := range planted {
			if w.heard[reached] && !w.heard[yes] {
				findings = append(findings, deadPredicate(w))
			}
		}
		return findings
	}
}

func deadPredicate(w watched) problem.Finding {
	message := "the predicate matches no entry"
	remedy := "Correct the condition, or remove it. A predicate sees only inherited entries."
	if field, name := wantedName(w.site); field != "" {
		message = fmt.Sprintf("[[%s == %q]] matches no entry", field, name)
		if nearest := problem.Nearest(name, w.sortedWords(), 1); len(nearest) > 0 {
			remedy = fmt.Sprintf("The nearest name is %q. Correct the condition, or remove it.", nearest[0])
		}
	}
	return w.module.finding(rulenames.DeadPredicate, w.Line, message, remedy)
}

// wantedName takes apart `name == "x"`. Other fields may hold secrets, and are not looked at.
func wantedName(s site) (field, name string) {
	tokens := syntax.Tokens(s.Key.In(s.module.text))
	last := len(tokens) - 1
	for _, token := range tokens[:last] {
		field += token.Text
	}
	if name, constant := tokens[last].Constant(); constant {
		switch field {
		case "name==", "this.name==", "metadata.name==", "this.metadata.name==":
			return field[:len(field)-len("==")], name
		}
	}
	return "", ""
}
