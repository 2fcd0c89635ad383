package sourcerules

import (
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/edit"
	"fleetgen/internal/pkl/syntax"
)

// unreadVariables finds the variables that a layer sets and no leaf evaluates.
// A value that lower layers replace is a fallback, and is fine if one of theirs is read.
func unreadVariables(probes *probeSet, set *moduleSet) func() []problem.Finding {
	var planted []watched
	probes.soleReaders = set.soleReaders()
	for s := range set.sites {
		if len(s.enclosing) > 0 || s.Kind != syntax.Property || !s.setsVariable() && !set.declaresInVain(s) {
			continue
		}
		probes.facts = render.FactsExpression // a variable may be read for these alone, as for a cluster's context
		planted = append(planted, watched{s, probes.plant(s.module, func(p *observation) []edit.Edit {
			p.variable = s.Name
			return []edit.Edit{p.onEvaluation(s.Member)}
		})})
	}
	return func() (findings []problem.Finding) {
		type variable struct {
			module *module
			name   string
		}
		read := map[variable]bool{}
		for _, w := range planted {
			if w.heard[yes] {
				read[variable{w.module, w.Name}] = true
				for _, ancestor := range w.module.ancestors {
					read[variable{ancestor, w.Name}] = true
				}
			}
		}
		for _, w := range planted {
			if w.trusted() && !read[variable{w.module, w.Name}] {
				findings = append(findings, w.module.finding(rulenames.UnreadVariable, w.Line,
					"`"+w.Name+"` is set, and no leaf reads it",
					"Remove it, or write `module."+w.Key.In(w.module.text)+"` in the field that it is meant for. "+
						"A layer may have given that field a value of its own."))
			}
		}
		return findings
	}
}

// setsVariable reports whether a module's property gives a value to a variable from above.
// One that is assigned a plain value is no collection, wherever it was declared.
func (s site) setsVariable() bool {
	if len(s.module.ancestors) == 0 || s.Has("local") || s.Value.Empty() && s.Bodies == nil {
		return false
	}
	declaresIt := func(member syntax.Member) bool { return member.Name == s.Name && member.Has("hidden") }
	return s.Bodies == nil && s.Inner == nil && s.Modifiers == nil && s.Type.Empty() ||
		slices.ContainsFunc(s.module.ancestors, func(m *module) bool { return slices.ContainsFunc(m.members, declaresIt) })
}

// declaresInVain reports whether a layer declares a variable with a value, and no module names it again.
// One that is named may be waiting for its day, as under a false `when`.
func (s *moduleSet) declaresInVain(property site) bool {
	isLayer := slices.Contains(s.input.Fleet.Tree.Roots, filepath.Base(property.module.path))
	if !isLayer || !property.Has("hidden") || property.Value.Empty() {
		return false
	}
	text := property.module.text
	if strings.Contains(text[:property.Start]+" "+text[property.End:], property.Name) {
		return false
	}
	return !slices.ContainsFunc(s.modules, func(m *module) bool {
		return m != property.module && strings.Contains(m.text, property.Name)
	})
}
