package digest

import (
	"cmp"
	"maps"
	"slices"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/manifest"
)

// Outcome is the objects that share a fate and its reason.
type Outcome struct {
	argocd.Outcome
	Objects []Placed
}

// Placed is the same object of a cluster on one or more owners. Its texts have placeholders, as a [Group]'s do.
type Placed struct {
	Subject, Cluster string
	Owners           []string
}

// UnlistedFates groups the fates that the diff's objects do not tell of, the worst first.
func UnlistedFates(result *diff.Result) []Outcome {
	items := map[argocd.Outcome][]item{}
	for _, fate := range result.Fates {
		if fate.Unlisted {
			id := fate.ID
			texts := []string{id.Namespace, id.Name, fate.Cluster}
			items[fate.Outcome] = append(items[fate.Outcome], item{owner: fate.Owner, fixed: id.Kind, texts: texts})
		}
	}
	order := []argocd.Fate{argocd.Deleted, argocd.Recreated, argocd.Refused, argocd.Unmanaged, argocd.Created}
	worstFirst := func(a, b argocd.Outcome) int {
		return cmp.Or(slices.Index(order, a.Fate)-slices.Index(order, b.Fate), cmp.Compare(a.Reason, b.Reason))
	}
	var outcomes []Outcome
	for _, shared := range slices.SortedFunc(maps.Keys(items), worstFirst) {
		outcome := Outcome{Outcome: shared}
		for _, m := range merge(items[shared]) {
			id := manifest.ID{Kind: items[shared][m.members[0]].fixed, Namespace: m.texts[0], Name: m.texts[1]}
			outcome.Objects = append(outcome.Objects, Placed{Subject: id.String(), Cluster: m.texts[2], Owners: m.owners})
		}
		outcomes = append(outcomes, outcome)
	}
	return outcomes
}
