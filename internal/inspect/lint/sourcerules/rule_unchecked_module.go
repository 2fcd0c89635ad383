package sourcerules

import (
	"cmp"
	"errors"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/pkl/syntax"
)

const orGoUnchecked = "To go without the rules on sources here, say `// lint:disable unchecked-module`."

// unchecked finds the modules that the selection covers and that can take no probes.
func (s *moduleSet) unchecked() (findings []problem.Finding) {
	for _, m := range s.modules {
		var syntaxErr *syntax.SyntaxError
		switch {
		case errors.As(m.parseErr, &syntaxErr):
			// The parser's message quotes the source, which may be a secret.
			findings = append(findings, m.finding(rulenames.UncheckedModule, syntaxErr.Line,
				"lint cannot check this module, because fleetgen's parser does not understand this line",
				"Write it more plainly, or with less nesting. "+orGoUnchecked))
		case m.selected && m.asData:
			findings = append(findings, m.finding(rulenames.UncheckedModule, 0,
				"lint cannot check this module, because a leaf reads it as a file or reaches it through a symlink",
				"Import or amend it by its own path, and keep it out of `read` and `read*`. "+orGoUnchecked))
		}
	}
	return findings
}

// disturbed reports each leaf that the probes changed once, at one of the probed modules that it uses. Only more
// renders could tell which is to blame. The likeliest has the fewest unchanged users, and then the most changed.
func disturbed(doubted []*module, same unchanged) (findings []problem.Finding) {
	changed := map[*module][]user{}
	for _, m := range doubted {
		changed[m] = slices.DeleteFunc(slices.Clone(m.users), func(u user) bool { return same[u.module] })
	}
	slices.SortFunc(doubted, func(a, b *module) int {
		return cmp.Or(
			cmp.Compare(len(a.users)-len(changed[a]), len(b.users)-len(changed[b])),
			cmp.Compare(len(changed[b]), len(changed[a])),
			cmp.Compare(len(b.ancestors), len(a.ancestors)),
			cmp.Compare(a.path, b.path),
		)
	})
	reported := map[user]bool{}
	for _, m := range doubted {
		finding := rulenames.Finding(rulenames.UncheckedModule, m.path, 0,
			"lint cannot check this module or the others that these leaves use, because its probes change the output",
			"Look for code that depends on the text of the sources, such as the message of a caught error. "+orGoUnchecked)
		for _, u := range changed[m] {
			if !reported[u] {
				reported[u] = true
				finding.Leaves = append(finding.Leaves, u.leaf.String())
			}
		}
		if finding.Leaves != nil {
			findings = append(findings, finding)
		}
	}
	return findings
}
