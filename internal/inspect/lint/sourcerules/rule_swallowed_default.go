package sourcerules

import (
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/probe"
)

// swallowedDefaults finds a `default` in untyped data that nothing ever evaluates. That tells it
// from a typed property of that name, and from a default that entries use.
func swallowedDefaults(probes *probeSet, set *moduleSet) func() []problem.Finding {
	var planted []watched
	for _, s := range set.sites {
		if !isDefault(s.Member) || s.Modifiers != nil || !s.inUntypedData() || s.meansPklDefault() {
			continue
		}
		planted = append(planted, watched{s, probes.plant(s.module, func(p *observation) []edit.Edit {
			evaluated := probe.OnEvaluation(s.Value, p.signalName(yes))
			if s.Value.Empty() {
				evaluated = probe.AtEnd(s.Bodies[0], p.say(yes))
			}
			return []edit.Edit{probe.AtEnd(s.siblings(), p.say(reached)), evaluated}
		})})
	}
	return func() (findings []problem.Finding) {
		for _, w := range planted {
			// A property that a lower layer replaces is not evaluated either.
			used := slices.ContainsFunc(planted, func(other watched) bool {
				return other.heard[yes] && w.mayBe(other.site)
			})
			if w.heard[reached] && !used {
				findings = append(findings, w.module.finding(rulenames.SwallowedDefault, w.Line,
					"Pkl takes a bare `default` as its own, so "+w.label()+" is left out", "Write `[\"default\"]`."))
			}
		}
		return findings
	}
}

func (s site) inUntypedData() bool {
	if len(s.steps) < 2 {
		return false
	}
	const helmValues = 3 // helm, charts, the chart, values
	switch top := s.steps[0]; {
	case s.steps[len(s.steps)-2].Parent.In(s.module.text) == "new Dynamic":
		return true
	case top.Name == "resources":
		return len(s.steps) > 2
	default:
		return top.Name == "helm" && len(s.steps) > helmValues+2 && s.steps[helmValues].Name == "values"
	}
}

// meansPklDefault reports whether the member is written as a default for entries or elements.
func (s site) meansPklDefault() bool {
	if !s.Value.Empty() {
		return s.Parent.Empty() && strings.HasPrefix(s.Value.In(s.module.text), "(")
	}
	parent := s.steps[len(s.steps)-2].Parent.In(s.module.text)
	return !s.Bodies[0].Parameters.Empty() ||
		strings.HasPrefix(parent, "new Mapping") || strings.HasPrefix(parent, "new Listing")
}
