package lint

import (
	"encoding/json"
	"fmt"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// maxJSONGrowth is how many bytes of JSON one byte of YAML can become: < is written \u003c.
const maxJSONGrowth = 6

// tooBigToApply counts as a client-side apply does, which copies the whole object into an annotation.
// The marks that Argo CD adds are not counted, so an object within some hundred bytes of the limit passes.
func tooBigToApply(o *object, _ *cluster) []flaw {
	const limit = apivalidation.TotalAnnotationSizeLimitB
	if o.application == nil || o.release == nil && 2*maxJSONGrowth*len(o.file.Data) < limit {
		return nil
	}
	if argocd.AppliesServerSide(o.application.Object, o.Object) ||
		argocd.HasSyncOption(o.application.Object, o.Object, "Replace=true") {
		return nil
	}
	copied, _ := json.Marshal(o.Fields) // parsed data always encodes
	size := len(argocd.LastAppliedAnnotation) + len(copied)
	for key, value := range manifest.MapAt(o.Fields, "metadata", "annotations") {
		size += len(key) + len(manifest.TextAt(value))
	}
	if size <= limit {
		return nil
	}
	return []flaw{{
		message: fmt.Sprintf("%s is too big for Argo CD's client-side apply", o),
		remedy: fmt.Sprintf("That copies it into its annotations, which would have %d bytes of at most %d. ", size, limit) +
			"Add the sync option ServerSideApply=true, to the Application or in the object's annotation " +
			argocd.SyncOptionsAnnotation + ".",
	}}
}
