package outdir

import (
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
)

// The ways in which the directory can differ from what was rendered.
const (
	Missing      problem.Rule = "missing"
	Stale        problem.Rule = "stale"
	EditedByHand problem.Rule = "edited"
	NotOwned     problem.Rule = "foreign"
)

// Findings says, file by file, why the directory is not exactly the render. They are sorted by File, which is
// relative to the directory. A file's owner, if it has one, is its one leaf.
func (p *Plan) Findings() []problem.Finding {
	var findings []problem.Finding
	add := func(rule problem.Rule, path, message string, owner ...string) {
		wrong := problem.Problem{File: path, Message: message, Leaves: owner}
		findings = append(findings, problem.Finding{Rule: rule, Problem: wrong})
	}
	for _, change := range p.Changes {
		if change.Action != Unchanged {
			rule, message := change.fault()
			add(rule, change.Path, message, change.Owner)
		}
	}
	// Any of those makes the index stale too, which would only be noise.
	if len(findings) == 0 && p.IndexStale {
		add(Stale, indexFolder, "the index does not match the files")
	}
	for _, file := range p.Foreign {
		if file.Applied {
			add(NotOwned, file.Path, "not fleetgen's, but it would be applied")
		}
	}
	slices.SortFunc(findings, func(a, b problem.Finding) int { return strings.Compare(a.File, b.File) })
	return findings
}

func (c Change) fault() (problem.Rule, string) {
	switch {
	case c.Action == Create:
		return Missing, "rendered, but not there"
	case c.CRLF:
		return EditedByHand, "has CRLF line ends; if git converts them, give these files eol=lf in .gitattributes"
	case c.Edited:
		return EditedByHand, "edited by hand"
	case c.Action == Remove:
		return Stale, "no longer rendered"
	}
	return Stale, "differs from the render"
}

// ForeignPaths lists the manifests in the directory that fleetgen did not write.
func (p *Plan) ForeignPaths() (paths []string) {
	for _, file := range p.Foreign {
		paths = append(paths, file.Path)
	}
	return paths
}
