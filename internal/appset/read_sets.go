package appset

import (
	"strings"

	"fleetgen/internal/appset/expand"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/input"
	"fleetgen/internal/kube/manifest"
)

const setKind = "ApplicationSet"

// readSets returns the ApplicationSets in paths, and passes other kinds over.
func readSets(r *input.Reader, paths []string) ([]expand.Set, error) {
	items, err := r.Items(paths, setKind)
	faults := problem.From(err)
	var sets []expand.Set
	for _, item := range items {
		object, _ := manifest.ObjectOf(item.Value)
		kind := manifest.TextAt(item.Value, "kind")
		switch {
		case kind == setKind && object.ID.Group == argocd.Group:
			sets = append(sets, expand.Set{File: item.File, Line: item.Line, Fields: object.Fields})
		case strings.EqualFold(kind, setKind), (kind == "" || object.ID.Group == argocd.Group) && looksLikeSet(item.Value):
			// Passing it over would look like a set that generates nothing.
			faults = append(faults, item.Problem("this is almost an ApplicationSet").
				WithHint("It needs `apiVersion: argoproj.io/v1alpha1` and `kind: ApplicationSet`."))
		}
	}
	return sets, faults.Err()
}

func looksLikeSet(value manifest.Value) bool {
	return manifest.At(value, "spec", "generators") != nil && manifest.At(value, "spec", "template") != nil
}
