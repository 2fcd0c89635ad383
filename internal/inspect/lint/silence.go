package lint

import (
	"path"
	"path/filepath"
	"slices"

	"fleetgen/internal/fleet/tree"
)

func disables(layers []*module, rule Rule) bool {
	return slices.ContainsFunc(layers, func(m *module) bool { return slices.Contains(m.disabled, rule) })
}

// offFor lists the rules that all of the leaves have disabled.
func (s *sources) offFor(leaves []tree.Leaf) map[Rule]bool {
	off := map[Rule]bool{}
	for _, description := range Rules() {
		if !slices.ContainsFunc(leaves, func(leaf tree.Leaf) bool { return !disables(s.ofLeaf(leaf.ID), description.Rule) }) {
			off[description.Rule] = true
		}
	}
	return off
}

// silence takes from a finding the leaves that have disabled its rule, and reports whether any of it is left.
func (s *sources) silence(finding Finding) (rest Finding, left bool) {
	m := s.module(finding.File)
	if disables(append(s.above(filepath.Dir(finding.File)), m), finding.Rule) || slices.ContainsFunc(m.ignored, func(lines ignoredLines) bool {
		return lines.rule == finding.Rule && lines.first <= finding.Line && finding.Line <= lines.last
	}) {
		return finding, false
	}
	if len(finding.Leaves) == 0 {
		return finding, true
	}
	finding.Leaves = slices.DeleteFunc(slices.Clone(finding.Leaves), func(id tree.ID) bool { return disables(s.ofLeaf(id), finding.Rule) })
	return finding, len(finding.Leaves) > 0
}

// declaresExternal reports whether the layers of o's leaf say that an object beside it is made elsewhere.
func (s *sources) declaresExternal(o *object, kind, name string) bool {
	matches := func(pattern, text string) bool {
		matched, _ := path.Match(pattern, text) // checked when it was read
		return matched
	}
	return slices.ContainsFunc(s.ofLeaf(o.leaf.ID), func(m *module) bool {
		return slices.ContainsFunc(m.external, func(e external) bool {
			return e.kind == kind && matches(e.name, name) && (o.namespace == "" || matches(e.namespace, o.namespace))
		})
	})
}
