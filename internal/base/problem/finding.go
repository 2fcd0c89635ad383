package problem

import (
	"cmp"
	"slices"
)

// Rule names a kind of finding. The names are part of the JSON output.
type Rule string

// Severity says how bad a finding of lint is.
type Severity string

// Place is a line that has a part in a finding. Line is 0 if only the file is known.
type Place struct {
	File string
	Line int
	What string // "spec.strategy.type is set"
}

// Object identifies a Kubernetes object. It converts to and from manifest.ID.
type Object struct{ Group, Kind, Namespace, Name string }

// Finding is a problem that a command was asked to look for. It makes the exit code 1, where a failure makes it 2.
type Finding struct {
	Problem
	Rule     Rule
	Severity Severity // of lint's findings
	Object   Object   // if it is about one
	Related  Place    // if a second line is needed to cause it
	// Varies means that the message names rendered values, so that one line can give each leaf another message.
	Varies bool
	// Similar holds those other messages. [Merge] fills it in.
	Similar []string
}

// WithHint returns f with a remedy.
func (f Finding) WithHint(format string, args ...any) Finding {
	f.Problem = f.Problem.WithHint(format, args...)
	return f
}

// Unwrap lets a finding travel as an error.
func (f Finding) Unwrap() error { return f.Problem }

// Merge makes one finding of those that have one cause: the same rule, severity, places, object and message.
// It joins their leaves, and keeps the order in which the causes first appear.
func Merge(findings []Finding) []Finding {
	type cause struct {
		rule     Rule
		file     string
		line     int
		object   Object
		message  string
		severity Severity
		related  Place
	}
	var merged []Finding
	positions := map[cause]int{}
	for _, finding := range findings {
		related := Place{File: finding.Related.File, Line: finding.Related.Line}
		key := cause{finding.Rule, finding.File, finding.Line, finding.Object, finding.Message, finding.Severity, related}
		if finding.Varies && finding.Line > 0 {
			key.message, key.object = "", Object{}
		}
		position, seen := positions[key]
		if !seen {
			positions[key] = len(merged)
			finding.Leaves, finding.Similar = slices.Clone(finding.Leaves), slices.Clone(finding.Similar)
			merged = append(merged, finding)
			continue
		}
		first := &merged[position]
		first.Leaves = append(first.Leaves, finding.Leaves...)
		if finding.Message != first.Message {
			first.Similar = append(first.Similar, finding.Message)
		}
	}
	for i := range merged {
		slices.Sort(merged[i].Leaves)
		slices.Sort(merged[i].Similar)
		merged[i].Leaves = slices.Compact(merged[i].Leaves)
		merged[i].Similar = slices.Compact(merged[i].Similar)
	}
	return merged
}

// Of returns the problems of findings, without their rules.
func Of(findings []Finding) (problems List) {
	for _, finding := range findings {
		problems = append(problems, finding.Problem)
	}
	return problems
}

// Merged is [Merge] for plain problems, sorted by place.
func (l List) Merged() List {
	findings := make([]Finding, len(l))
	for i, p := range l {
		findings[i].Problem = p
	}
	merged := Of(Merge(findings))
	slices.SortStableFunc(merged, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return merged
}

// Charged returns a copy of the problems that names leaf as the one that they break.
func (l List) Charged(leaf string) List {
	charged := slices.Clone(l)
	for i := range charged {
		charged[i].Leaves = []string{leaf}
	}
	return charged
}
