package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// targetFields say where in its spec each kind of autoscaler names its workload.
var targetFields = map[string]string{
	"HorizontalPodAutoscaler": "scaleTargetRef",
	"VerticalPodAutoscaler":   "targetRef",
	"ScaledObject":            "scaleTargetRef",
}

func danglingTarget(o *object, c *cluster) []flaw {
	field, isAutoscaler := targetFields[o.ID.Kind]
	name := o.text("spec", field, "name")
	if !isAutoscaler || name == "" {
		return nil
	}
	kind := cmp.Or(o.text("spec", field, "kind"), "Deployment") // as KEDA has it; the others require one
	group, _, grouped := strings.Cut(o.text("spec", field, "apiVersion"), "/")
	candidates := c.nearby[kind].beside(o)
	found := flaw{
		field:   below(nil, "spec", field, "name"),
		message: fmt.Sprintf("%s scales %s/%s, which nothing makes in its namespace", o, kind, name),
		remedy:  lookalike(c, kind, name, candidates) + "Add it, or correct the kind or the name.",
	}
	if slices.Contains(externalKinds, kind) {
		found.remedy += fmt.Sprintf(" If it is made elsewhere, say `// lint:external %s/%s`.", kind, name)
	}
	for _, other := range candidates {
		if other.ID.Name != name {
			continue
		}
		if !grouped || group == other.ID.Group {
			return nil
		}
		found.field = below(nil, "spec", field, "apiVersion")
		found.message = fmt.Sprintf("%s looks for %s in the API group %s, where there is none", o, other, group)
		found.remedy = fmt.Sprintf("Write %q.", manifest.TextAt(other.Fields, "apiVersion"))
	}
	if c.madeElsewhere(o, kind, name) {
		return nil
	}
	return []flaw{found}
}
