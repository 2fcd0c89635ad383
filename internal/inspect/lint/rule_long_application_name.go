package lint

import (
	"fmt"

	"fleetgen/internal/kube/argocd"
)

func longApplicationName(o *object, _ *cluster) []flaw {
	if !argocd.IsApplication(o.ID) || len(o.ID.Name) <= argocd.MaxApplicationName {
		return nil
	}
	return []flaw{{
		field: below(nil, "metadata", "name"),
		message: fmt.Sprintf("the name of Application/%.40s... has %d characters, and Argo CD syncs none with more than %d",
			o.ID.Name, len(o.ID.Name), argocd.MaxApplicationName),
		remedy: "Shorten it. Argo CD makes a file's name from it.",
	}}
}
