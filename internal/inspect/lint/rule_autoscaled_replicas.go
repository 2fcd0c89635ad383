package lint

import (
	"fmt"
	"strings"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/manifest"
)

func autoscaledReplicas(o *object, c *cluster) []flaw {
	if manifest.At(o.Fields, "spec", "replicas") == nil {
		return nil
	}
	for _, scaler := range c.beside(o, "autoscaling", "HorizontalPodAutoscaler") {
		if !scales(scaler, o) {
			continue
		}
		remedy := "Say `replicas = null` where the autoscaler is added"
		if o.release != nil {
			remedy = "Have the chart leave `replicas` out"
		}
		return []flaw{{
			field:   below(nil, "spec", "replicas"),
			message: fmt.Sprintf("%s sets replicas, and %s scales it too", o, scaler),
			remedy: "Each sync undoes the autoscaler's choice. " + remedy +
				", and set its `minReplicas`. On that sync the workload may fall to one replica for a moment.",
		}}
	}
	return nil
}

func scales(scaler, workload *object) bool {
	target := manifest.MapAt(scaler.Fields, "spec", "scaleTargetRef")
	group, _, grouped := strings.Cut(manifest.TextAt(target, "apiVersion"), "/")
	return manifest.TextAt(target, "kind") == workload.ID.Kind &&
		manifest.TextAt(target, "name") == workload.ID.Name &&
		(!grouped || group == workload.ID.Group) &&
		render.CertainlyMeet(scaler.leaf, workload.leaf, scaler.namespace != "" && workload.namespace != "")
}
