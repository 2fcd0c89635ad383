package validate

import rbacv1 "k8s.io/api/rbac/v1"

func role(root *place, role *rbacv1.Role) {
	for i, rule := range role.Rules {
		at := root.child("rules").index(i)
		if len(rule.NonResourceURLs) > 0 {
			at.child("nonResourceURLs").refuse("can be set only in a ClusterRole")
			continue
		}
		policyRule(at, rule)
	}
}

func clusterRole(root *place, role *rbacv1.ClusterRole) {
	for i, rule := range role.Rules {
		policyRule(root.child("rules").index(i), rule)
	}
	if role.AggregationRule == nil {
		return
	}
	at, selectors := root.child("aggregationRule", "clusterRoleSelectors"), role.AggregationRule.ClusterRoleSelectors
	at.require(len(selectors) > 0)
	for i := range selectors {
		labelSelector(at.index(i), &selectors[i])
	}
}

func policyRule(at *place, rule rbacv1.PolicyRule) {
	at.child("verbs").require(len(rule.Verbs) > 0)
	if len(rule.NonResourceURLs) == 0 {
		if !at.child("apiGroups").require(len(rule.APIGroups) > 0) {
			at.remedy(`The group of Pods, Services and the other core kinds is "".`)
		}
		at.child("resources").require(len(rule.Resources) > 0)
		return
	}
	urls := choice{"nonResourceURLs", true}
	atMostOne(at, urls, choice{"apiGroups", len(rule.APIGroups) > 0}, choice{"resources", len(rule.Resources) > 0},
		choice{"resourceNames", len(rule.ResourceNames) > 0})
}

func roleBinding(root *place, binding *rbacv1.RoleBinding) {
	roleRef(root.child("roleRef"), binding.RoleRef, "Role", "ClusterRole")
	for i, entry := range binding.Subjects {
		subject(root.child("subjects").index(i), entry)
	}
}

func clusterRoleBinding(root *place, binding *rbacv1.ClusterRoleBinding) {
	roleRef(root.child("roleRef"), binding.RoleRef, "ClusterRole")
	for i, entry := range binding.Subjects {
		at := root.child("subjects").index(i)
		subject(at, entry)
		if entry.Kind == rbacv1.ServiceAccountKind {
			at.child("namespace").require(entry.Namespace != "")
		}
	}
}

func roleRef(at *place, ref rbacv1.RoleRef, kinds ...string) {
	oneOf(at.child("apiGroup"), ref.APIGroup, "", rbacv1.GroupName)
	oneOf(at.child("kind"), ref.Kind, kinds...)
	pathSegment(at.child("name"), ref.Name)
}

func subject(at *place, subject rbacv1.Subject) {
	oneOf(at.child("kind"), subject.Kind, rbacv1.ServiceAccountKind, rbacv1.UserKind, rbacv1.GroupKind)
	if subject.Kind != rbacv1.ServiceAccountKind {
		at.child("name").require(subject.Name != "")
		oneOf(at.child("apiGroup"), subject.APIGroup, "", rbacv1.GroupName)
		return
	}
	dnsSubdomain(at.child("name"), subject.Name)
	if subject.APIGroup != "" {
		at.child("apiGroup").conflict(at.child("kind"), "must be empty for a ServiceAccount")
	}
}
