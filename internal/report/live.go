package report

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/review/digest"
)

// Live is what a comparison with clusters has besides a diff.
type Live struct {
	Clusters []string
	Findings []LiveFinding
	Failures []LiveFailure
}

// LiveFinding is trouble with an object that is no difference.
type LiveFinding struct {
	Rule, Leaf, File string
	ID               manifest.ID
	Message          string
}

// LiveFailure is why a cluster was not compared, or not in full.
type LiveFailure struct {
	Cluster string `json:"cluster"`
	Message string `json:"message"`
}

// Failed names the clusters that have failures.
func (l *Live) Failed() (names []string) {
	for _, failure := range l.Failures {
		names = append(names, failure.Cluster)
	}
	return slices.Compact(names)
}

func (l *Live) failureLines(quote quoter) (lines []string) {
	if l == nil {
		return nil
	}
	for _, failure := range l.Failures {
		cause, _, _ := strings.Cut(failure.Message, "\n")
		lines = append(lines, "FAILED: "+quote(failure.Cluster)+": "+quote(cause))
	}
	return lines
}

func (r *presentation) liveHeadline() string {
	var parts []string
	for i, n := range []int{r.counts.Objects.Changed, r.counts.Objects.Added, r.counts.Objects.Removed} {
		verb := r.verb([]diff.Action{diff.Changed, diff.Added, diff.Removed}[i])
		if n > 0 && parts == nil {
			parts = append(parts, amount(n, "object", "objects")+" "+verb)
		} else if n > 0 {
			parts = append(parts, humanize.Comma(int64(n))+" "+verb)
		}
	}
	if n := len(r.Live.Findings); n > 0 {
		parts = append(parts, amount(n, "finding", "findings"))
	}
	found, clusters := strings.Join(parts, ", "), amount(len(r.Live.Clusters), "cluster", "clusters")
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
	if r.Live == nil || action == diff.Changed {
		return string(action)
	}
	return map[diff.Action]string{diff.Added: "missing", diff.Removed: "no longer rendered"}[action]
}

type liveSection struct {
	name  string
	lines []string
}

func (r *presentation) liveSections() []liveSection {
	listing := func(action diff.Action) []string {
		return r.listing(digest.Groups(slices.DeleteFunc(slices.Clone(r.Objects), func(o diff.Object) bool { return o.Action != action })))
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
		objects[i] = diff.Object{Owner: finding.Leaf, ID: finding.ID, Action: diff.Action(finding.Rule), Note: finding.Message}
	}
	for _, g := range digest.Groups(objects) {
		lines = append(lines, "! "+g.Subject+" in "+r.where(g.Owners), "    "+string(g.Action)+": "+g.Note)
	}
	return lines
}
