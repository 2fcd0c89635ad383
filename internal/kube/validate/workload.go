package validate

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	k8slabels "k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
)

func checkDeployment(at *place, deployment *appsv1.Deployment) {
	at, spec := at.child("spec"), &deployment.Spec
	optionalAtLeast(at.child("replicas"), spec.Replicas, 0)
	atLeast(at.child("minReadySeconds"), spec.MinReadySeconds, 0)
	optionalAtLeast(at.child("revisionHistoryLimit"), spec.RevisionHistoryLimit, 0)
	if deadline := ptr.Deref(spec.ProgressDeadlineSeconds, 600); deadline <= spec.MinReadySeconds {
		at.child("progressDeadlineSeconds").conflict(at.child("minReadySeconds"),
			"is %d, but must be above minReadySeconds, %d", deadline, spec.MinReadySeconds)
	}
	checkLastingPods(at, spec.Selector, &spec.Template)
	checkPodTemplate(at.child("template"), &spec.Template)

	at = at.child("strategy")
	oneOf(at.child("type"), spec.Strategy.Type, "", "RollingUpdate", "Recreate")
	switch rolling := spec.Strategy.RollingUpdate; {
	case rolling == nil:
	case spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType:
		forbidRollingUpdate(at, "Recreate")
	default:
		byDefault := intstr.FromString("25%")
		checkRollout(at.child("rollingUpdate"),
			ptr.Deref(rolling.MaxUnavailable, byDefault), ptr.Deref(rolling.MaxSurge, byDefault))
	}
}

func forbidRollingUpdate(strategy *place, kind string) {
	strategy.child("rollingUpdate").conflict(strategy.child("type"), "cannot be set when type is %s", kind)
	strategy.remedy("Remove it. If it is inherited, set `rollingUpdate = null`.")
}

// checkRollout checks that a rolling update can make progress, and returns its two numbers.
func checkRollout(at *place, maxUnavailable, maxSurge intstr.IntOrString) (unavailable, surge int) {
	unavailable = countOrShare(at.child("maxUnavailable"), maxUnavailable)
	surge = countOrPercent(at.child("maxSurge"), maxSurge)
	if unavailable == 0 && surge == 0 {
		at.child("maxUnavailable").conflict(at.child("maxSurge"), "cannot be 0 when maxSurge is 0")
	}
	return unavailable, surge
}

func checkReplicaSet(at *place, set *appsv1.ReplicaSet) {
	at, spec := at.child("spec"), &set.Spec
	optionalAtLeast(at.child("replicas"), spec.Replicas, 0)
	atLeast(at.child("minReadySeconds"), spec.MinReadySeconds, 0)
	checkLastingPods(at, spec.Selector, &spec.Template)
	checkPodTemplate(at.child("template"), &spec.Template)
}

func checkReplicationController(at *place, controller *corev1.ReplicationController) {
	at, spec := at.child("spec"), &controller.Spec
	optionalAtLeast(at.child("replicas"), spec.Replicas, 0)
	atLeast(at.child("minReadySeconds"), spec.MinReadySeconds, 0)
	if !at.child("template").require(spec.Template != nil) {
		return
	}
	// Without a selector, the template's labels are it.
	at.child("selector").require(len(spec.Selector) > 0 || len(spec.Template.Labels) > 0)
	checkLabelsSelected(at, at.child("selector"), spec.Selector, spec.Template.Labels)
	checkRunsForever(at.child("template", "spec"), &spec.Template.Spec)
	checkPodTemplate(at.child("template"), spec.Template)
}

func checkDaemonSet(at *place, set *appsv1.DaemonSet) {
	at, spec := at.child("spec"), &set.Spec
	atLeast(at.child("minReadySeconds"), spec.MinReadySeconds, 0)
	optionalAtLeast(at.child("revisionHistoryLimit"), spec.RevisionHistoryLimit, 0)
	checkLastingPods(at, spec.Selector, &spec.Template)
	checkPodTemplate(at.child("template"), &spec.Template)

	oneOf(at.child("updateStrategy", "type"), spec.UpdateStrategy.Type, "", "RollingUpdate", "OnDelete")
	rolling := spec.UpdateStrategy.RollingUpdate
	if rolling == nil || spec.UpdateStrategy.Type == appsv1.OnDeleteDaemonSetStrategyType {
		return
	}
	at = at.child("updateStrategy", "rollingUpdate")
	maxSurge := ptr.Deref(rolling.MaxSurge, intstr.FromInt32(0))
	unavailable, surge := checkRollout(at, ptr.Deref(rolling.MaxUnavailable, intstr.FromInt32(1)), maxSurge)
	if maxSurge.Type == intstr.String && surge > 100 {
		at.child("maxSurge").refuse("must be at most 100%%")
	}
	if unavailable > 0 && surge > 0 {
		at.child("maxSurge").conflict(at.child("maxUnavailable"), "must be 0 unless maxUnavailable is 0")
		at.remedy("To surge, set `maxUnavailable = 0`; it is 1 by default.")
	}
}

func checkStatefulSet(at *place, set *appsv1.StatefulSet) {
	at, spec := at.child("spec"), &set.Spec
	optionalAtLeast(at.child("replicas"), spec.Replicas, 0)
	atLeast(at.child("minReadySeconds"), spec.MinReadySeconds, 0)
	optional(at.child("serviceName"), spec.ServiceName, dnsLabel)
	oneOf(at.child("podManagementPolicy"), spec.PodManagementPolicy, "", "OrderedReady", "Parallel")
	if spec.Ordinals != nil {
		atLeast(at.child("ordinals", "start"), spec.Ordinals.Start, 0)
	}
	if policy := spec.PersistentVolumeClaimRetentionPolicy; policy != nil {
		at := at.child("persistentVolumeClaimRetentionPolicy")
		oneOf(at.child("whenDeleted"), policy.WhenDeleted, "", "Retain", "Delete")
		oneOf(at.child("whenScaled"), policy.WhenScaled, "", "Retain", "Delete")
	}
	for i := range spec.VolumeClaimTemplates {
		claimSpec(at.child("volumeClaimTemplates").index(i).child("spec"), &spec.VolumeClaimTemplates[i].Spec)
	}
	checkLastingPods(at, spec.Selector, &spec.Template)
	checkPodTemplate(at.child("template"), statefulTemplate(spec))

	at = at.child("updateStrategy")
	oneOf(at.child("type"), spec.UpdateStrategy.Type, "", "RollingUpdate", "OnDelete")
	switch rolling := spec.UpdateStrategy.RollingUpdate; {
	case rolling == nil:
	case spec.UpdateStrategy.Type == appsv1.OnDeleteStatefulSetStrategyType:
		forbidRollingUpdate(at, "OnDelete")
	default:
		optionalAtLeast(at.child("rollingUpdate", "partition"), rolling.Partition, 0)
	}
}

// checkLastingPods checks the selector and the template of a controller that keeps its pods running.
func checkLastingPods(spec *place, selector *metav1.LabelSelector, template *corev1.PodTemplateSpec) {
	if spec.child("selector").require(selector != nil && len(selector.MatchLabels)+len(selector.MatchExpressions) > 0) {
		checkSelectsTemplate(spec, selector, template.Labels)
	}
	checkRunsForever(spec.child("template", "spec"), &template.Spec)
}

func checkRunsForever(at *place, spec *corev1.PodSpec) {
	if spec.RestartPolicy == corev1.RestartPolicyNever || spec.RestartPolicy == corev1.RestartPolicyOnFailure {
		at.child("restartPolicy").refuse("must be Always, as these pods are kept running")
	}
	if spec.ActiveDeadlineSeconds != nil {
		at.child("activeDeadlineSeconds").refuse("cannot be set, as these pods are kept running")
	}
}

const selectorRemedy = "Give the pods the labels that the selector asks for. A deployed selector cannot be changed."

func checkSelectsTemplate(spec *place, selector *metav1.LabelSelector, podLabels map[string]string) {
	at := spec.child("selector")
	labelSelector(at, selector)
	checkLabelsSelected(spec, at.child("matchLabels"), selector.MatchLabels, podLabels)
	for i, expression := range selector.MatchExpressions {
		if rejects(expression, podLabels) {
			spec.child("template", "metadata", "labels", expression.Key).
				conflict(at.child("matchExpressions").index(i), "does not match the selector")
			spec.remedy(selectorRemedy)
		}
	}
}

// rejects is false for an invalid expression, which has a finding of its own.
func rejects(expression metav1.LabelSelectorRequirement, podLabels map[string]string) bool {
	alone := metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{expression}}
	selector, err := metav1.LabelSelectorAsSelector(&alone)
	return err == nil && !selector.Matches(k8slabels.Set(podLabels))
}

func checkLabelsSelected(spec, selector *place, wanted, podLabels map[string]string) {
	for _, key := range sortedKeys(wanted) {
		want := wanted[key]
		if value, present := podLabels[key]; !present || value != want {
			spec.child("template", "metadata", "labels", key).
				conflict(selector.child(key), "must be %q to match the selector", want)
			spec.remedy(selectorRemedy)
		}
	}
}

// statefulTemplate returns the template as the controller completes it: each claim is a volume, in place of any
// of the same name, and the host names are its own. The template's volumes keep their indexes.
func statefulTemplate(spec *appsv1.StatefulSetSpec) *corev1.PodTemplateSpec {
	template := spec.Template
	template.Spec.Hostname, template.Spec.Subdomain = "", ""
	template.Spec.Volumes = slices.Clone(template.Spec.Volumes)
	for _, claim := range spec.VolumeClaimTemplates {
		volume := corev1.Volume{Name: claim.Name}
		volume.PersistentVolumeClaim = &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name}
		i := slices.IndexFunc(template.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == claim.Name })
		if i < 0 {
			template.Spec.Volumes = append(template.Spec.Volumes, volume)
		} else {
			template.Spec.Volumes[i] = volume
		}
	}
	return &template
}
