package drift

import (
	"cmp"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

// Result is how clusters differ from the render. In its objects the old side is live and the new side rendered:
// an added object is missing from its cluster, and a removed one is no longer rendered.
type Result struct {
	diff.Result
	Clusters []string
	// Findings are trouble that a diff does not express. Each is about one object of one leaf,
	// and its file is relative to the output directory.
	Findings []problem.Finding
	Failures []Failure // if there are any, the rest is incomplete
	LeftOut  LeftOut
}

// The rules of findings.
const (
	Rejected   problem.Rule = "rejected"
	TwoWriters problem.Rule = "two-writers"
)

// Failure is why a cluster, or a part of it, could not be compared.
type Failure struct {
	Cluster string
	Err     error
}

// LeftOut is what is rendered, but was not meant to be compared or cannot be.
type LeftOut struct {
	WithCharts []string // the leaves whose charts are not compared
	OnHub      int      // the Applications that live in a hub that was not named
	Unnamed    int      // the objects that have only a generateName
	// UnknownFields is the objects with fields that the server does not know, and that a sync drops.
	UnknownFields []string
	// These were not searched for objects that are no longer rendered.
	Down           []string // "API in CLUSTER"
	WithoutContext []string // the clusters without leaves that the kubeconfig lacks
	TableUnread    bool     // all clusters without leaves
}

// Failed names the clusters that have failures.
func (r *Result) Failed() (names []string) {
	for _, failure := range r.Failures {
		names = append(names, failure.Cluster)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Incomplete returns the failures as one error, or nil if there are none.
func (r *Result) Incomplete() error {
	if len(r.Failures) == 0 {
		return nil
	}
	var problems problem.List
	for _, failure := range r.Failures {
		problems = append(problems, problem.From(failure.Err)...)
	}
	return problem.WithOutcome(problems, "not compared in full: "+problem.Some(r.Failed(), problem.MaxListed))
}

func newResult(comparisons []*comparison, leftOut LeftOut) *Result {
	result := &Result{LeftOut: leftOut}
	for _, c := range comparisons {
		name := c.name
		same := slices.IndexFunc(comparisons, func(other *comparison) bool {
			return c.isHub && !other.isHub && (c.sharesServer(other) || c.name == cmp.Or(other.context, other.name))
		})
		if same >= 0 { // the hub is one of the fleet's clusters
			name = comparisons[same].name
		} else {
			result.Clusters = append(result.Clusters, name)
		}
		for _, leaf := range c.leaves {
			result.LeftOut.Unnamed += leaf.unnamed
		}
		result.LeftOut.UnknownFields = append(result.LeftOut.UnknownFields, c.leftOut.UnknownFields...)
		result.LeftOut.Down = append(result.LeftOut.Down, c.leftOut.Down...)
		result.Objects = append(result.Objects, c.straysAmong(comparisons)...)
		result.Owners = append(result.Owners, c.compared...)
		result.Objects = append(result.Objects, c.objects...)
		result.Findings = append(result.Findings, c.findings...)
		for _, err := range c.summariseFailures() {
			isKnown := func(known Failure) bool { return known.Cluster == name && known.Err.Error() == err.Error() }
			if !slices.ContainsFunc(result.Failures, isKnown) {
				result.Failures = append(result.Failures, Failure{name, err})
			}
		}
	}
	for _, object := range result.Objects {
		result.Owners = append(result.Owners, object.Owner)
	}
	result.LeftOut.UnknownFields = slices.Compact(slices.Sorted(slices.Values(result.LeftOut.UnknownFields)))
	slices.Sort(result.Owners)
	result.Owners = slices.Compact(result.Owners)
	slices.SortStableFunc(result.Objects, func(a, b diff.Object) int {
		return cmp.Or(cmp.Compare(a.Owner, b.Owner), a.ID.Compare(b.ID))
	})
	// A hub that is also a destination is searched twice.
	result.Objects = slices.CompactFunc(result.Objects, func(a, b diff.Object) bool {
		return a.Action == diff.Removed && b.Action == diff.Removed && a.Owner == b.Owner && a.ID == b.ID && a.Note == b.Note
	})
	slices.SortFunc(result.Findings, func(a, b problem.Finding) int {
		return cmp.Or(
			slices.Compare(a.Leaves, b.Leaves),
			manifest.ID(a.Object).Compare(manifest.ID(b.Object)),
			cmp.Compare(a.Message, b.Message),
		)
	})
	return result
}
