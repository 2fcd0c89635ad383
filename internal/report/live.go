package report

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/deploy/drift"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/review/digest"
)

// Live is what a comparison with clusters has besides a diff.
type Live struct{ *drift.Result }

// Drift presents a comparison with clusters.
func Drift(result *drift.Result) Comparison {
	return Comparison{Result: &result.Result, Against: "live", Notes: notCompared(result.LeftOut), Live: &Live{result}}
}

func notCompared(left drift.LeftOut) (notes []string) {
	if len(left.WithCharts) > 0 {
		notes = append(notes, "not compared without --helm: the charts of "+problem.Some(left.WithCharts, 3))
	}
	if left.OnHub > 0 {
		applications := problem.Count(left.OnHub, "Application", "Applications")
		notes = append(notes, "not compared without --hub CONTEXT: "+applications+" in Argo CD's own cluster")
	}
	if left.Unnamed > 0 {
		objects := problem.Count(left.Unnamed, "object", "objects")
		notes = append(notes, "not compared: "+objects+" with only a generateName")
	}
	if len(left.UnknownFields) > 0 {
		notes = append(notes, "not compared: the fields that the server does not know, and drops, in "+
			problem.Some(left.UnknownFields, 3))
	}
	if len(left.Down) > 0 {
		notes = append(notes, "not searched, since the API is unavailable: "+problem.Some(left.Down, 3))
	}
	if len(left.WithoutContext) > 0 {
		notes = append(notes, "not searched, with neither a leaf nor a context: "+problem.Some(left.WithoutContext, 3))
	}
	if left.TableUnread {
		notes = append(notes, "not searched: clusters without leaves, since the cluster table cannot be read without a leaf")
	}
	return notes
}

func (l *Live) failureLines(quote quoter) (lines []string) {
	if l == nil {
		return nil
	}
	for _, failure := range l.Failures {
		cause, _, _ := strings.Cut(failure.Err.Error(), "\n")
		lines = append(lines, "FAILED: "+quote(failure.Cluster)+": "+quote(cause))
	}
	return lines
}

func (r *presentation) liveHeadline() string {
	var parts []string
	add := func(action diff.Action, count int) {
		switch {
		case count == 0:
		case len(parts) == 0:
			parts = append(parts, amount(count, "object", "objects")+" "+r.verb(action))
		default:
			parts = append(parts, humanize.Comma(int64(count))+" "+r.verb(action))
		}
	}
	add(diff.Changed, r.counts.Objects.Changed)
	add(diff.Added, r.counts.Objects.Added)
	add(diff.Removed, r.counts.Objects.Removed)
	if n := len(r.Live.Findings); n > 0 {
		parts = append(parts, amount(n, "finding", "findings"))
	}
	found := strings.Join(parts, ", ")
	clusters := amount(len(r.Live.Clusters), "cluster", "clusters")
	scope := " (" + r.owners(len(r.Result.Owners)) + " in " + clusters + ")"
	switch failed := len(r.Live.Failed()); {
	case failed > 0:
		return strings.TrimSuffix("INCOMPLETE: "+humanize.Comma(int64(failed))+" of "+clusters+" failed; "+found, "; ")
	case found == "":
		return "No drift" + scope
	}
	return "Drift: " + found + scope
}

func (r *presentation) verb(action diff.Action) string {
	switch {
	case r.Live != nil && action == diff.Added:
		return "missing"
	case r.Live != nil && action == diff.Removed:
		return "no longer rendered"
	}
	return string(action)
}

type liveSection struct {
	name  string
	lines []string
}

func (r *presentation) liveSections() []liveSection {
	listing := func(action diff.Action) []string {
		objects := slices.DeleteFunc(slices.Clone(r.Objects), func(o diff.Object) bool { return o.Action != action })
		return r.listing(digest.Groups(objects))
	}
	return []liveSection{
		{"Findings", r.liveFindings()},
		{"Changed (live → rendered)", listing(diff.Changed)},
		{"Missing", listing(diff.Added)},
		{"No longer rendered", listing(diff.Removed)},
	}
}

// liveFindings are grouped as changes are, with the rule in the place of the action.
func (r *presentation) liveFindings() (lines []string) {
	objects := make([]diff.Object, len(r.Live.Findings))
	for i, finding := range r.Live.Findings {
		objects[i] = diff.Object{
			Owner:  finding.Leaves[0],
			ID:     manifest.ID(finding.Object),
			Action: diff.Action(finding.Rule),
			Note:   finding.Message,
		}
	}
	for _, g := range digest.Groups(objects) {
		lines = append(lines, "! "+g.Subject+" in "+r.where(g.Owners), "    "+string(g.Action)+": "+g.Note)
	}
	return lines
}
