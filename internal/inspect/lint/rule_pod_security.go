package lint

import (
	"strings"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/policy"
)

func podSecurity(o *object, c *cluster) (flaws []flaw) {
	if o.is("", "Namespace") {
		return flawsOf(o, policy.PodSecurityLabels(o.Object))
	}
	pod, path := o.pod()
	if o.is("", "PodTemplate") {
		pod, path = o.Fields["template"], below(nil, "template")
	}
	if pod == nil {
		return nil
	}
	namespace, rendered := c.seenFrom(o).Namespace(o.namespace)
	if !rendered {
		return uncertainNamespace(o, c)
	}
	for _, objection := range policy.PodSecurity(pod, path, namespace, o.server().Version) {
		found := objectionFlaw(o, objection)
		found.remedy = "Its Namespace's label pod-security.kubernetes.io/warn sets that level."
		if objection.Denies {
			found.remedy = "Its Namespace enforces that level, so no pod would be created."
		}
		flaws = append(flaws, found)
	}
	return flaws
}

// uncertainNamespace reports a Namespace with a level that may be the object's own, or one in another cluster.
func uncertainNamespace(o *object, c *cluster) []flaw {
	for _, other := range c.byKind["Namespace"] {
		if other.ID.Group != "" || other.ID.Name != o.namespace {
			continue
		}
		for label := range manifest.MapAt(other.Fields, "metadata", "labels") {
			if strings.HasPrefix(label, "pod-security.kubernetes.io/") {
				return []flaw{notChecked("Pod Security in "+o.namespace, inOtherEnv)}
			}
		}
	}
	return nil
}
