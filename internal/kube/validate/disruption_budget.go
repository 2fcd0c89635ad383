package validate

import policyv1 "k8s.io/api/policy/v1"

func disruptionBudget(root *place, budget *policyv1.PodDisruptionBudget) {
	at, spec := root.child("spec"), budget.Spec
	atMostOne(at, choice{"minAvailable", spec.MinAvailable != nil}, choice{"maxUnavailable", spec.MaxUnavailable != nil})
	if spec.MinAvailable != nil {
		countOrShare(at.child("minAvailable"), *spec.MinAvailable)
	}
	if spec.MaxUnavailable != nil {
		countOrShare(at.child("maxUnavailable"), *spec.MaxUnavailable)
	}
	labelSelector(at.child("selector"), spec.Selector)
	optionalOneOf(at.child("unhealthyPodEvictionPolicy"), spec.UnhealthyPodEvictionPolicy,
		"IfHealthyBudget", "AlwaysAllow")
}
