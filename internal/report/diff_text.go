package report

import (
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/review/digest"
)

const (
	maxAdditions   = 15
	maxSampleLines = 120 // lines
)

// signColors holds the terminal's colour for each sign in the first column.
var signColors = map[byte]string{'+': "32", '-': "31", '~': "33", '!': "1;31"}

// Diff formats a comparison for a terminal.
func (s Style) Diff(c Comparison) string {
	r := newPresentation(c)
	var text strings.Builder
	text.WriteString(s.bold(r.headline(Plain)) + "\n")
	for _, line := range r.summary(Plain) {
		text.WriteString("  " + line + "\n")
	}
	section := func(name string, lines []string) {
		if len(lines) > 0 {
			text.WriteString("\n" + s.bold(name) + "\n")
		}
		for _, line := range lines {
			if code, signed := signColors[line[0]]; signed {
				text.WriteString(s.paint(code, Plain(line)) + "\n")
			} else {
				text.WriteString(Plain(line) + "\n")
			}
		}
	}
	if r.Live != nil {
		for _, part := range r.liveSections() {
			section(part.name, part.lines)
		}
		return text.String() + r.footnote()
	}
	names := r.sections("DELETIONS")
	section("NEW ERRORS", r.errorLines())
	section("DANGERS", r.listing(r.Dangers))
	section(names.deletions, r.listing(r.Deletions))
	section(unlistedHeading, r.unlistedFates())
	section(names.changes, r.listing(r.Changes))
	section(names.additions, r.additions())
	return text.String() + r.footnote()
}

func (r *presentation) listing(groups []digest.Group) []string {
	var lines []string
	for _, g := range groups {
		lines = append(lines, r.heading(g))
		lines = append(lines, r.body(g)...)
	}
	return lines
}

// additions shows the YAML of objects that are new to existing owners. Those of many new owners are mostly copies.
func (r *presentation) additions() []string {
	var lines []string
	room := maxSampleLines
	var listed, unlisted, withoutYAML int
	unlistedKinds := map[string]int{}
	for _, g := range r.Additions {
		ofNewOwners := !slices.ContainsFunc(g.Owners, func(owner string) bool {
			_, isNew := slices.BinarySearch(r.AddedOwners, owner)
			return !isNew
		})
		if ofNewOwners && g.Note == "" && !r.single() {
			listed++
			if listed > maxAdditions {
				unlisted += len(g.Owners)
				unlistedKinds[g.Kind] += len(g.Owners)
				continue
			}
		}
		lines = append(lines, r.heading(g))
		lines = append(lines, r.body(g)...)
		if r.single() || !ofNewOwners && room > 0 {
			sample := r.sample(g)
			lines = append(lines, sample...)
			room -= len(sample)
		} else {
			withoutYAML += len(g.Owners)
		}
	}
	if unlisted > 0 {
		var kinds []string
		for _, kind := range slices.Sorted(maps.Keys(unlistedKinds)) {
			kinds = append(kinds, amount(unlistedKinds[kind], kind, kind))
		}
		lines = append(lines, "+ … "+amount(unlisted, "more object", "more objects")+": "+problem.Some(kinds, maxRows))
	}
	if hidden := withoutYAML + unlisted; hidden > 0 {
		lines = append(lines, "  For the YAML of "+amount(hidden, "added object", "added objects")+", "+r.remedy())
	}
	return lines
}
