package lint

import (
	"fmt"

	"fleetgen/internal/fleet/tree"
)

func possibleClash(o *object, w *world) []flaw {
	clash, found := w.clashes[claim{o.file, o.ID}]
	if !found {
		return nil
	}
	doubt, remedy := "it names no namespace", "Give it a namespace, or the leaf an `argocd.destinationNamespace`."
	if clash.Placed {
		doubt = "two envs have a cluster of one name"
		remedy = "If that is one cluster, keep the object in one leaf. If it is two, say `clusterName = \"\\(module.env)-\\(module.cluster)\"`."
	}
	return []flaw{{
		message: fmt.Sprintf("%s may have two writers: %s", o, doubt),
		remedy:  fmt.Sprintf("%s and %s both render it into %s. %s", clash.First, clash.Second, o.leaf.ClusterName, remedy),
		rival:   []tree.ID{clash.First.ID},
	}}
}
