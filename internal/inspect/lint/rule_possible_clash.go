package lint

import (
	"fmt"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/inspect/lint/rulenames"
)

// possibleClashes is no rule on one cluster's objects, since the Applications of many clusters meet in one Argo CD.
// A clash is shown at its second writer, even if only the first is selected.
func possibleClashes(state State, off bool) ([]judged, error) {
	var selected, others []judged
	selection := state.Fleet.Selection
	for _, clash := range (&render.Render{Leaves: state.Leaves}).PossibleClashes() {
		var results *[]judged
		switch isSelected := selection.Matches(clash.Second.ID); {
		case isSelected && !off:
			results = &selected
		case !isSelected && selection.Matches(clash.First.ID):
			results = &others
		default:
			continue
		}
		objects, err := objectsIn(clash.Second, clash.File)
		if err != nil {
			return nil, err
		}
		for _, o := range objects {
			if o.ID == clash.Object {
				*results = append(*results, judged{o, []flaw{possibleClash(o, clash).of(rulenames.PossibleClash)}})
			}
		}
	}
	return append(selected, others...), nil
}

func possibleClash(o *object, clash render.PossibleClash) flaw {
	doubt := "it names no namespace"
	remedy := "Give it a namespace, or the leaf an `argocd.destinationNamespace`."
	if clash.Placed {
		doubt = "two envs have a cluster of one name"
		remedy = "If that is one cluster, keep the object in one leaf. " +
			"If it is two, say `clusterName = \"\\(module.env)-\\(module.cluster)\"`."
	}
	return flaw{
		message: fmt.Sprintf("%s may have two writers: %s", o, doubt),
		remedy: fmt.Sprintf("%s and %s both render it into %s. %s",
			clash.First, clash.Second, o.leaf.ClusterName, remedy),
		otherLeaves: []string{clash.First.String()},
	}
}
