package validate

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func checkScheduling(at *place, spec *corev1.PodSpec) {
	optional(at.child("nodeName"), spec.NodeName, dnsSubdomain)
	optional(at.child("priorityClassName"), spec.PriorityClassName, dnsSubdomain)
	optionalOneOf(at.child("preemptionPolicy"), spec.PreemptionPolicy, "PreemptLowerPriority", "Never")
	labels(at.child("nodeSelector"), spec.NodeSelector)
	gates := unique{}
	for i, gate := range spec.SchedulingGates {
		at := at.child("schedulingGates").index(i).child("name")
		qualifiedName(at, gate.Name)
		gates.add(at, gate.Name)
	}
	for i, toleration := range spec.Tolerations {
		checkToleration(at.child("tolerations").index(i), toleration)
	}
	checkSpread(at.child("topologySpreadConstraints"), spec.TopologySpreadConstraints)
	if spec.Affinity == nil {
		return
	}
	if affinity := spec.Affinity.NodeAffinity; affinity != nil {
		checkNodeAffinity(at.child("affinity", "nodeAffinity"), affinity)
	}
	if affinity := spec.Affinity.PodAffinity; affinity != nil {
		checkPodAffinity(at.child("affinity", "podAffinity"), affinity)
	}
	if affinity := spec.Affinity.PodAntiAffinity; affinity != nil {
		checkPodAffinity(at.child("affinity", "podAntiAffinity"), (*corev1.PodAffinity)(affinity))
	}
}

func checkToleration(at *place, toleration corev1.Toleration) {
	optional(at.child("key"), toleration.Key, qualifiedName)
	oneOf(at.child("operator"), toleration.Operator, "", "Equal", "Exists")
	oneOf(at.child("effect"), toleration.Effect, "", "NoSchedule", "PreferNoSchedule", "NoExecute")
	optional(at.child("value"), toleration.Value, labelValue)
	exists := toleration.Operator == corev1.TolerationOpExists
	if exists && toleration.Value != "" {
		forbiddenBy(at.child("value"), at.child("operator"), "operator is Exists")
	}
	if !exists && toleration.Key == "" {
		at.child("key").conflict(at.child("operator"), "is required unless operator is Exists")
	}
	if toleration.TolerationSeconds != nil && toleration.Effect != corev1.TaintEffectNoExecute {
		forbiddenBy(at.child("tolerationSeconds"), at.child("effect"), "effect is not NoExecute")
	}
}

func checkSpread(list *place, constraints []corev1.TopologySpreadConstraint) {
	keys := unique{}
	for i, constraint := range constraints {
		at := list.index(i)
		atLeast(at.child("maxSkew"), constraint.MaxSkew, 1)
		at.child("topologyKey").require(constraint.TopologyKey != "")
		keys.add(at.child("topologyKey"), constraint.TopologyKey+" with "+string(constraint.WhenUnsatisfiable))
		oneOf(at.child("whenUnsatisfiable"), constraint.WhenUnsatisfiable, "DoNotSchedule", "ScheduleAnyway")
		optionalAtLeast(at.child("minDomains"), constraint.MinDomains, 1)
		if constraint.MinDomains != nil && constraint.WhenUnsatisfiable == corev1.ScheduleAnyway {
			forbiddenBy(at.child("minDomains"), at.child("whenUnsatisfiable"), "whenUnsatisfiable is ScheduleAnyway")
		}
		optionalOneOf(at.child("nodeAffinityPolicy"), constraint.NodeAffinityPolicy, "Honor", "Ignore")
		optionalOneOf(at.child("nodeTaintsPolicy"), constraint.NodeTaintsPolicy, "Honor", "Ignore")
		labelSelector(at.child("labelSelector"), constraint.LabelSelector)
		checkLabelKeys(at.child("matchLabelKeys"), constraint.MatchLabelKeys, constraint.LabelSelector)
	}
}

func checkLabelKeys(at *place, keys []string, selector *metav1.LabelSelector) {
	if len(keys) > 0 && selector == nil {
		at.refuse("needs a labelSelector beside it")
	}
	for i, key := range keys {
		qualifiedName(at.index(i), key)
	}
}

const (
	requiredTerms  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferredTerms = "preferredDuringSchedulingIgnoredDuringExecution"
)

func checkNodeAffinity(at *place, affinity *corev1.NodeAffinity) {
	if required := affinity.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
		checkNodeSelector(at.child(requiredTerms), required)
	}
	for i, preferred := range affinity.PreferredDuringSchedulingIgnoredDuringExecution {
		at := at.child(preferredTerms).index(i)
		between(at.child("weight"), preferred.Weight, 1, 100)
		checkNodeTerm(at.child("preference"), preferred.Preference)
	}
}

func checkNodeSelector(at *place, selector *corev1.NodeSelector) {
	terms := at.child("nodeSelectorTerms")
	terms.require(len(selector.NodeSelectorTerms) > 0)
	for i, term := range selector.NodeSelectorTerms {
		checkNodeTerm(terms.index(i), term)
		// A mere preference may have any values.
		for j, expression := range term.MatchExpressions {
			for k, value := range expression.Values {
				optional(terms.index(i).child("matchExpressions").index(j).child("values").index(k), value, labelValue)
			}
		}
	}
}

func checkNodeTerm(at *place, term corev1.NodeSelectorTerm) {
	for i, expression := range term.MatchExpressions {
		at := at.child("matchExpressions").index(i)
		operator, values := at.child("operator"), at.child("values")
		qualifiedName(at.child("key"), expression.Key)
		oneOf(operator, expression.Operator, "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt")
		condition := "operator is " + string(expression.Operator)
		switch expression.Operator {
		case corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn:
			if len(expression.Values) == 0 {
				values.conflict(operator, "is required when %s", condition)
			}
		case corev1.NodeSelectorOpExists, corev1.NodeSelectorOpDoesNotExist:
			if len(expression.Values) > 0 {
				forbiddenBy(values, operator, condition)
			}
		case corev1.NodeSelectorOpGt, corev1.NodeSelectorOpLt:
			if len(expression.Values) != 1 {
				values.conflict(operator, "must have exactly one entry when %s", condition)
			}
		}
	}
	for i, match := range term.MatchFields {
		at := at.child("matchFields").index(i)
		oneOf(at.child("key"), match.Key, "metadata.name")
		oneOf(at.child("operator"), match.Operator, "In", "NotIn")
		if len(match.Values) != 1 {
			at.child("values").refuse("must have exactly one entry")
			continue
		}
		dnsSubdomain(at.child("values").index(0), match.Values[0])
	}
}

func checkPodAffinity(at *place, affinity *corev1.PodAffinity) {
	for i, term := range affinity.RequiredDuringSchedulingIgnoredDuringExecution {
		checkPodTerm(at.child(requiredTerms).index(i), term)
	}
	for i, preferred := range affinity.PreferredDuringSchedulingIgnoredDuringExecution {
		at := at.child(preferredTerms).index(i)
		between(at.child("weight"), preferred.Weight, 1, 100)
		checkPodTerm(at.child("podAffinityTerm"), preferred.PodAffinityTerm)
	}
}

func checkPodTerm(at *place, term corev1.PodAffinityTerm) {
	qualifiedName(at.child("topologyKey"), term.TopologyKey)
	labelSelector(at.child("labelSelector"), term.LabelSelector)
	labelSelector(at.child("namespaceSelector"), term.NamespaceSelector)
	for i, namespace := range term.Namespaces {
		dnsLabel(at.child("namespaces").index(i), namespace)
	}
	checkLabelKeys(at.child("matchLabelKeys"), term.MatchLabelKeys, term.LabelSelector)
	checkLabelKeys(at.child("mismatchLabelKeys"), term.MismatchLabelKeys, term.LabelSelector)
	for i, key := range term.MatchLabelKeys {
		if j := slices.Index(term.MismatchLabelKeys, key); j >= 0 {
			at.child("matchLabelKeys").index(i).conflict(at.child("mismatchLabelKeys").index(j), "is in mismatchLabelKeys too")
		}
	}
}
