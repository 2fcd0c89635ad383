package digest

import (
	"slices"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/diff"
)

// Removal is some removed owners, with what their Applications say becomes of the workloads.
type Removal struct {
	Owners []string
	Fate   string // empty where there is no Application
}

// Removals groups the removed owners by their fate.
func Removals(result *diff.Result) []Removal {
	fates := map[string][]diff.Danger{}
	for _, o := range result.Objects {
		if o.Action != diff.Removed || !argocd.IsApplication(o.ID) {
			continue
		}
		for _, fate := range append(slices.Clone(o.Dangers), diff.Danger{Message: o.Note}) {
			if fate.Message != "" && !slices.Contains(fates[o.Owner], fate) {
				fates[o.Owner] = append(fates[o.Owner], fate)
			}
		}
	}
	var items []item
	for _, owner := range result.RemovedOwners {
		items = append(items, item{owner: owner, texts: []string{messages(fates[owner])}})
	}
	var removals []Removal
	for _, m := range merge(items) {
		removals = append(removals, Removal{m.owners, m.texts[0]})
	}
	return removals
}
