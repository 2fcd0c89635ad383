package lint

import (
	"fmt"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

func neverInSync(o *object, _ *cluster) []flaw {
	if o.application == nil || !o.is("apps", "StatefulSet") ||
		len(manifest.ListAt(o.Fields, "spec", "volumeClaimTemplates")) == 0 {
		return nil
	}
	if !argocd.HasSyncOption(o.application.Object, o.Object, "ServerSideApply=true") ||
		argocd.DiffsServerSide(o.application.Object) {
		return nil
	}
	return []flaw{{
		field:   below(nil, "spec", "volumeClaimTemplates"),
		message: fmt.Sprintf("%s has claim templates, which stay OutOfSync under ServerSideApply=true", o),
		remedy: fmt.Sprintf("Give the Application the annotation [%q] = \"ServerSideDiff=true\". ",
			argocd.CompareOptionsAnnotation) + "If that is your controller's default, disable this rule.",
	}}
}
