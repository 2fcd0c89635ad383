package policy

import (
	"cmp"
	"slices"
	"strings"

	admission "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"fleetgen/internal/kube/manifest"
)

// matcher is a policy's matchConstraints or a binding's matchResources. The zero value matches everything.
// Kubernetes' own needs a client, and cannot answer "perhaps".
type matcher struct {
	rules, exclusions   []admission.NamedRuleWithOperations
	exact               bool
	namespaces, objects labels.Requirements
}

// matches reports whether the request may match. If that is not certain, it says what would decide it.
func (m matcher) matches(r *Request) (may bool, need Need) {
	included, includedIfConverted := m.covers(m.rules, r)
	excluded, excludedIfConverted := m.covers(m.exclusions, r)
	if len(m.rules) == 0 {
		included = true
	}
	if excluded || !included && !includedIfConverted || len(m.objects) > 0 && !meets(r.labels(), m.objects) {
		return false, 0
	}
	if !included || excludedIfConverted {
		need = NeedsConversion
	}
	may, namespaceNeed := m.matchesNamespace(r)
	return may, cmp.Or(need, namespaceNeed)
}

// covers tells a rule for the object's own version from one for another, to which the server may convert it.
func (m matcher) covers(rules []admission.NamedRuleWithOperations, r *Request) (asItIs, ifConverted bool) {
	id := r.object.ID
	hasVersions := !r.builtIn || id.Kind == "HorizontalPodAutoscaler"
	for _, rule := range rules {
		switch {
		case !coversCreate(rule), !lists(rule.APIGroups, id.Group), !slices.ContainsFunc(rule.Resources, r.isResource):
		case len(rule.ResourceNames) > 0 && !slices.Contains(rule.ResourceNames, id.Name):
		case rule.Scope != nil && *rule.Scope != admission.AllScopes &&
			(*rule.Scope == admission.NamespacedScope) != r.namespaced:
		case lists(rule.APIVersions, r.version):
			return true, false
		case hasVersions && !m.exact:
			ifConverted = true
		}
	}
	return false, ifConverted
}

func coversCreate(rule admission.NamedRuleWithOperations) bool {
	return lists(rule.Operations, admission.Create)
}

func lists[T ~string](entries []T, wanted T) bool {
	return slices.Contains(entries, wanted) || slices.Contains(entries, "*")
}

func (r *Request) isResource(pattern string) bool {
	name, subresource, _ := strings.Cut(pattern, "/")
	if subresource != "" && subresource != "*" {
		return false
	}
	// Some kinds are their own plural, such as Redis.
	return name == "*" || name == r.resource || r.guessed && strings.EqualFold(name, r.object.ID.Kind)
}

func (m matcher) matchesNamespace(r *Request) (may bool, need Need) {
	switch {
	case len(m.namespaces) == 0:
		return true, 0
	case r.isNamespace():
		return meets(r.labels(), m.namespaces), 0
	case !r.namespaced:
		return true, 0
	}
	name := r.object.ID.Namespace
	if namespace, rendered := r.cluster.Namespace(name); rendered {
		return meets(labelsOf(admitted(namespace, false)), m.namespaces), 0
	}
	// Every Namespace has its name as a label, so that much is known of one that is made elsewhere.
	for _, requirement := range m.namespaces {
		if name == "" || requirement.Key() != corev1.LabelMetadataName {
			need = NeedsNamespace
		} else if !requirement.Matches(labels.Set{corev1.LabelMetadataName: name}) {
			return false, 0
		}
	}
	return true, need
}

// labels has those that the server adds.
func (r *Request) labels() labels.Set { return labelsOf(r.variables(nil)["object"]) }

func labelsOf(object manifest.Value) labels.Set {
	set := labels.Set{}
	for key, value := range manifest.MapAt(object, "metadata", "labels") {
		set[key], _ = value.(string)
	}
	return set
}

func meets(set labels.Set, requirements labels.Requirements) bool {
	return !slices.ContainsFunc(requirements, func(r labels.Requirement) bool { return !r.Matches(set) })
}
