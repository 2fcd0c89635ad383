package sourcerules

import (
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/probe"
	"fleetgen/internal/pkl/syntax"
)

// swallowedDefaults finds a `default` that is a plain value in a Mapping or a Listing, and one in untyped data
// that nothing ever evaluates. That tells it from a typed property of that name, and from a default that entries use.
func swallowedDefaults(probes *probeSet, set *moduleSet) func() []problem.Finding {
	var assigned, untyped []watched
	for s := range set.sites {
		if !isDefault(s.Member) || s.Modifiers != nil || len(s.steps) < 2 {
			continue
		}
		if inCollection, isValue := s.inCollection(), s.isPlainValue(); inCollection != "" && isValue != "" {
			assigned = append(assigned, watched{s, probes.plant(s.module, func(p *observation) []edit.Edit {
				return []edit.Edit{probe.OnBody(s.siblings(), p.answer(inCollection+" && "+isValue))}
			})})
		}
		if s.inUntypedData() && !s.meansPklDefault() {
			untyped = append(untyped, watched{s, probes.plant(s.module, func(p *observation) []edit.Edit {
				return []edit.Edit{probe.OnBody(s.siblings(), p.say(reached)), p.onEvaluation(s.Member)}
			})})
		}
	}
	return func() (findings []problem.Finding) {
		lost := map[*syntax.Member]bool{}
		for _, w := range assigned {
			lost[w.Member] = w.heard[yes]
		}
		for _, w := range untyped {
			// A property that a lower layer replaces is not evaluated either.
			used := slices.ContainsFunc(untyped, func(other watched) bool {
				return other.heard[yes] && w.mayBe(other.site)
			})
			lost[w.Member] = lost[w.Member] || w.heard[reached] && !used
		}
		for s := range set.sites {
			if lost[s.Member] {
				findings = append(findings, s.module.finding(rulenames.SwallowedDefault, s.Line,
					"Pkl takes a bare `default` as its own, so "+s.label()+" is left out", "Write `[\"default\"]`."))
			}
		}
		return findings
	}
}

// inCollection is a Pkl condition: the member's body makes a Mapping or a Listing. It is empty if none can tell.
func (s site) inCollection() string {
	owner := s.steps[len(s.steps)-2]
	parent := owner.Parent.In(s.module.text)
	isCollection := func(name string) bool { return name == "Mapping" || name == "Listing" }
	switch class, _, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(parent, "new")), "<"); {
	case owner.Inner != nil || !s.isOneLine(owner.Parent) || !s.isOneLine(owner.Key):
		return ""
	case strings.HasPrefix(parent, "("):
		return parent + " is Mapping|Listing"
	case isCollection(class), class == "" && isCollection(owner.Type.Name):
		return "true"
	case class != "" || owner.Modifiers != nil || owner.Kind != syntax.Property && owner.Kind != syntax.Entry:
		return ""
	}
	// Amending a null gives the default of its type.
	return "((" + superOf(owner, s.module.text) + ") {}) is Mapping|Listing"
}

// isPlainValue is a Pkl condition: the member is assigned something other than a function. It is empty if none can
// tell. `new { ... }` amends the function, and a copy of a body would not have the same parent.
func (s site) isPlainValue() string {
	value := s.Value.In(s.module.text)
	parent := s.Parent.In(s.module.text)
	switch {
	case syntax.NewLexer(value).Next().Kind == syntax.String:
		return "true"
	case strings.HasPrefix(parent, "new ") && !strings.HasPrefix(parent, "new Mixin"):
		return "true"
	case value == "" || s.Bodies != nil || s.Inner != nil || !s.isOneLine(s.Value):
		return ""
	}
	return "!((" + value + ") is Function)"
}

func (s site) inUntypedData() bool {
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
