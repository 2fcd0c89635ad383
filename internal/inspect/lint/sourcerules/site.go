package sourcerules

import (
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/syntax"
)

// site is a member in its place.
type site struct {
	*syntax.Member
	module    *module
	enclosing []*syntax.Member // outermost first
	steps     []*syntax.Member // those and the member itself, without generators
}

func sitesOf(m *module) []site {
	sites := []site{}
	syntax.Walk(m.members, func(member *syntax.Member, enclosing []*syntax.Member) {
		all := slices.Concat(enclosing, []*syntax.Member{member})
		steps := all
		if slices.ContainsFunc(all, isGenerator) {
			steps = slices.DeleteFunc(slices.Clone(all), isGenerator)
		}
		sites = append(sites, site{Member: member, module: m, enclosing: all[:len(enclosing)], steps: steps})
	})
	return slices.Clone(sites) // without the spare capacity, since all of a fleet's are held at once
}

func isGenerator(member *syntax.Member) bool {
	return member.Kind == syntax.For || member.Kind == syntax.When
}

func isDefault(member *syntax.Member) bool {
	return member.Kind == syntax.Property && member.Name == "default"
}

// overrides reports whether the member puts a value, with no object body in it, into what the module inherits.
func (s site) overrides() bool {
	hasBody := s.Bodies != nil || s.Inner != nil
	if len(s.module.ancestors) == 0 || !s.Named || s.Value.Empty() || hasBody || isDefault(s.Member) {
		return false
	}
	return !slices.ContainsFunc(s.steps, func(step *syntax.Member) bool {
		return step.Modifiers != nil || !step.Type.Empty() || step != s.Member && !step.Value.Empty()
	})
}

// mayBe reports whether two members can define the same field, going by their paths.
func (s site) mayBe(other site) bool {
	return s.Kind == other.Kind && slices.EqualFunc(s.steps, other.steps, func(a, b *syntax.Member) bool {
		return !a.Named || !b.Named || a.Name == b.Name || a != s.Member && (isDefault(a) || isDefault(b))
	})
}

// inherits reports whether a layer above has a member that is wanted.
func (s site) inherits(wanted func(site) bool) bool {
	return slices.ContainsFunc(s.module.ancestors, func(m *module) bool { return slices.ContainsFunc(m.sites, wanted) })
}

// mayAmendUpstream reports whether the member is in an object, below a layer that has an upstream.
// An object's identity is left out, since the template gives that to the fleet's own objects too.
func (s site) mayAmendUpstream() bool {
	if len(s.steps) < 3 || s.steps[1].Kind != syntax.Entry || s.steps[0].Name == "clusters" {
		return false
	}
	isMetadata := s.steps[2].Name == "metadata"
	if len(s.steps) == 3 && (isMetadata || s.Name == "kind" || s.Name == "apiVersion") ||
		len(s.steps) == 4 && isMetadata && s.Name == "name" {
		return false
	}
	bringsObjects := func(other site) bool {
		return len(other.steps) > 1 &&
			(other.steps[0].Name == "upstream" || other.steps[0].Name == "helm" && other.Name == "render")
	}
	return s.inherits(bringsObjects) || slices.ContainsFunc(s.module.sites, bringsObjects)
}

// siblings returns the body that the member stands in. A module counts as one.
func (s site) siblings() syntax.Body {
	if len(s.enclosing) > 0 {
		parent := s.enclosing[len(s.enclosing)-1]
		for _, body := range slices.Concat(parent.Bodies, parent.Inner) {
			if body.Start < s.Start && s.End < body.End {
				return body
			}
		}
	}
	return syntax.Body{Span: syntax.Span{End: len(s.module.text)}, Members: s.module.members}
}

// isOneLine reports whether a piece of the module can be copied into a probe, which may add no line.
func (s site) isOneLine(span syntax.Span) bool {
	return !strings.ContainsAny(span.In(s.module.text), "\r\n")
}

// label spells the path for a message. Conditions and most computed keys may hold a secret, and are left out.
func (s site) label() string {
	var label strings.Builder
	for _, step := range s.steps {
		switch {
		case step.Kind == syntax.Property:
			label.WriteString("." + step.Name)
		case step.Named:
			fmt.Fprintf(&label, "[%q]", step.Name)
		case step.Kind == syntax.Entry && step.Key.In(s.module.text) == "module.app":
			label.WriteString("[module.app]")
		default:
			label.WriteString("[...]")
		}
	}
	return strings.TrimPrefix(label.String(), ".")
}

func (m *module) finding(rule problem.Rule, line int, message, remedy string) problem.Finding {
	finding := rulenames.Finding(rule, m.path, line, message, remedy)
	for _, user := range m.users {
		finding.Leaves = append(finding.Leaves, user.leaf.String())
	}
	finding.Leaves = slices.Compact(finding.Leaves)
	return finding
}
