package lint

import "fmt"

func possibleClash(o *object, all *fleetObjects) []flaw {
	clash, found := all.clashes[claim{o.file, o.ID}]
	if !found {
		return nil
	}
	doubt := "it names no namespace"
	remedy := "Give it a namespace, or the leaf an `argocd.destinationNamespace`."
	if clash.Placed {
		doubt = "two envs have a cluster of one name"
		remedy = "If that is one cluster, keep the object in one leaf. " +
			"If it is two, say `clusterName = \"\\(module.env)-\\(module.cluster)\"`."
	}
	return []flaw{{
		message: fmt.Sprintf("%s may have two writers: %s", o, doubt),
		remedy: fmt.Sprintf("%s and %s both render it into %s. %s",
			clash.First, clash.Second, o.leaf.ClusterName, remedy),
		otherLeaves: []string{clash.First.String()},
	}}
}
