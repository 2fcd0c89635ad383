package lint

import (
	"fmt"
	"slices"

	"fleetgen/internal/kube/kinds"
)

func missingNamespace(o *object, c *cluster) []flaw {
	if o.application == nil || o.namespace != "" || !c.knowsAsNamespaced(o) {
		return nil
	}
	remedy := "Give it one, or the leaf an `argocd.destinationNamespace`."
	if !o.application.isLeafApplication() {
		remedy = "Give the Application a `spec.destination.namespace`."
	}
	return []flaw{{
		field:   below(nil, "metadata", "namespace"),
		message: fmt.Sprintf("%s has no namespace, and its Application has none to give it", o),
		remedy:  "Argo CD refuses to sync that. " + remedy,
	}}
}

func (c *cluster) knowsAsNamespaced(o *object) bool {
	if clusterScoped, known := kinds.ClusterScoped(o.ID.Group, o.ID.Kind); known {
		return !clusterScoped
	}
	return slices.ContainsFunc(c.byKind["CustomResourceDefinition"], func(crd *object) bool {
		return o.is(crd.text("spec", "group"), crd.text("spec", "names", "kind")) && crd.text("spec", "scope") == "Namespaced"
	})
}
