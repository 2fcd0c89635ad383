package lint

import (
	"fleetgen/internal/kube/policy"
)

func podSecurity(o *object, all *fleetObjects) (flaws []flaw) {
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
	namespace, rendered := all.seenFrom(o).Namespace(o.namespace)
	if !rendered {
		return nil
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
