package validate

import (
	"fmt"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	k8slabels "k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"
)

func checkJob(at *place, job *batchv1.Job) {
	name, spec := at.child("metadata", "name"), job.Spec
	at = at.child("spec")
	// A CronJob's template does not get this default.
	if spec.Completions == nil && spec.Parallelism == nil {
		spec.Completions = ptr.To[int32](1)
	}
	checkJobSpec(at, &spec)
	if !ptr.Deref(spec.ManualSelector, false) {
		if len(job.Name) > 63 {
			name.refuse("must be at most 63 characters, as it becomes a label of the pods")
		}
		checkGeneratedSelector(at, job)
	} else if at.child("selector").require(spec.Selector != nil) {
		checkSelectsTemplate(at, spec.Selector, spec.Template.Labels)
	}
	if completions := ptr.Deref(spec.Completions, 0); isIndexed(&spec) && completions > 0 && job.Name != "" {
		if host := fmt.Sprintf("%s-%d", job.Name, completions-1); len(content.IsDNS1123Label(host)) > 0 {
			name.conflict(at.child("completions"),
				"gives a pod the host name %q, which must be at most 63 characters, with no dots", host)
		}
	}
}

// checkGeneratedSelector checks that a Job leaves to the server the labels by which it finds its pods.
func checkGeneratedSelector(spec *place, job *batchv1.Job) {
	const uid = "not yet known"
	generated := map[string]string{
		"job-name": job.Name, batchv1.JobNameLabel: job.Name, "controller-uid": uid, batchv1.ControllerUidLabel: uid,
	}
	for _, key := range sortedKeys(generated) {
		want := generated[key]
		if value, present := job.Spec.Template.Labels[key]; present && value != want {
			spec.child("template", "metadata", "labels", key).refuse("is the server's to set, unless manualSelector is true")
		}
	}
	labelSelector(spec.child("selector"), job.Spec.Selector)
	if job.Spec.Selector == nil {
		return
	}
	selector, err := metav1.LabelSelectorAsSelector(job.Spec.Selector)
	if err == nil && !selector.Matches(k8slabels.Set(generated)) {
		forbiddenBy(spec.child("selector"), spec.child("manualSelector"), "manualSelector is not true")
	}
}

func isIndexed(spec *batchv1.JobSpec) bool {
	return ptr.Deref(spec.CompletionMode, "") == batchv1.IndexedCompletion
}

func checkJobSpec(at *place, spec *batchv1.JobSpec) {
	optionalAtLeast(at.child("parallelism"), spec.Parallelism, 0)
	optionalAtLeast(at.child("completions"), spec.Completions, 0)
	optionalAtLeast(at.child("activeDeadlineSeconds"), spec.ActiveDeadlineSeconds, 0)
	optionalAtLeast(at.child("backoffLimit"), spec.BackoffLimit, 0)
	optionalAtLeast(at.child("ttlSecondsAfterFinished"), spec.TTLSecondsAfterFinished, 0)
	optionalOneOf(at.child("completionMode"), spec.CompletionMode, "NonIndexed", "Indexed")
	optionalOneOf(at.child("podReplacementPolicy"), spec.PodReplacementPolicy, "TerminatingOrFailed", "Failed")
	if by := spec.ManagedBy; by != nil && (len(*by) > 63 || len(validation.IsDomainPrefixedPath(nil, *by)) > 0) {
		at.child("managedBy").refuse("must be DOMAIN/PATH, in at most 63 characters")
	}
	if isIndexed(spec) {
		checkIndexedJob(at, spec)
	} else {
		forbidAll(at, map[string]bool{
			"backoffLimitPerIndex": spec.BackoffLimitPerIndex != nil,
			"maxFailedIndexes":     spec.MaxFailedIndexes != nil,
			"successPolicy":        spec.SuccessPolicy != nil,
		}, at.child("completionMode"), "completionMode is not Indexed")
	}
	checkPodTemplate(at.child("template"), &spec.Template)
	if policy := spec.Template.Spec.RestartPolicy; policy == "" || policy == corev1.RestartPolicyAlways {
		at.child("template", "spec", "restartPolicy").refuse("must be set to OnFailure or Never in a job")
	}
	if spec.PodFailurePolicy != nil {
		checkFailurePolicy(at, spec)
	}
}

func checkIndexedJob(at *place, spec *batchv1.JobSpec) {
	if spec.Completions == nil {
		at.child("completions").conflict(at.child("completionMode"), "is required when completionMode is Indexed")
		return
	}
	completions, limit := *spec.Completions, int32(100_000)
	if completions > limit && spec.BackoffLimitPerIndex != nil {
		at.child("maxFailedIndexes").require(spec.MaxFailedIndexes != nil)
		limit = 10_000
	}
	if ptr.Deref(spec.Parallelism, 0) > limit {
		at.child("parallelism").refuse("must be at most %d in this indexed job", limit)
	}
	optionalAtLeast(at.child("backoffLimitPerIndex"), spec.BackoffLimitPerIndex, 0)
	optionalBetween(at.child("maxFailedIndexes"), spec.MaxFailedIndexes, 0, limit)
	checkWithinCompletions(at, at.child("maxFailedIndexes"), spec.MaxFailedIndexes, completions)
	if spec.MaxFailedIndexes != nil && spec.BackoffLimitPerIndex == nil {
		forbiddenBy(at.child("maxFailedIndexes"), at.child("backoffLimitPerIndex"), "backoffLimitPerIndex is not")
	}
	if spec.SuccessPolicy != nil {
		checkSuccessRules(at, spec.SuccessPolicy.Rules, completions)
	}
}

func checkWithinCompletions(spec, at *place, count *int32, completions int32) {
	if count != nil && *count > completions {
		at.conflict(spec.child("completions"), "must be at most completions, %d", completions)
	}
}

func checkSuccessRules(spec *place, rules []batchv1.SuccessPolicyRule, completions int32) {
	list := spec.child("successPolicy", "rules")
	list.require(len(rules) > 0)
	atMostEntries(list, len(rules), 20)
	for i, rule := range rules {
		at := list.index(i)
		if rule.SucceededCount == nil && rule.SucceededIndexes == nil {
			at.refuse("needs succeededIndexes or succeededCount")
		}
		optionalAtLeast(at.child("succeededCount"), rule.SucceededCount, 0)
		checkWithinCompletions(spec, at.child("succeededCount"), rule.SucceededCount, completions)
		if rule.SucceededIndexes == nil {
			continue
		}
		count, valid := countIndexes(*rule.SucceededIndexes, int(completions))
		if !valid {
			at.child("succeededIndexes").conflict(spec.child("completions"),
				`must be rising indexes below completions, such as "0,2-4"`)
		} else if int(ptr.Deref(rule.SucceededCount, 0)) > count {
			at.child("succeededCount").conflict(at.child("succeededIndexes"), "is more than the number of succeededIndexes")
		}
	}
}

// countIndexes counts the indexes in a text such as "0,2-4".
func countIndexes(text string, completions int) (count int, valid bool) {
	if text == "" {
		return 0, true
	}
	previous := -1
	for interval := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(interval, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if firstErr != nil || lastErr != nil || first <= previous || last >= completions || (isRange && first >= last) {
			return 0, false
		}
		count += last - first + 1
		previous = last
	}
	return count, true
}

func checkFailurePolicy(job *place, spec *batchv1.JobSpec) {
	policy := job.child("podFailurePolicy")
	if spec.Template.Spec.RestartPolicy == corev1.RestartPolicyOnFailure {
		forbiddenBy(policy, job.child("template", "spec", "restartPolicy"), "restartPolicy is not Never")
	}
	if ptr.Deref(spec.PodReplacementPolicy, "") == batchv1.TerminatingOrFailed {
		forbiddenBy(policy, job.child("podReplacementPolicy"), "podReplacementPolicy is not Failed")
	}
	atMostEntries(policy.child("rules"), len(spec.PodFailurePolicy.Rules), 20)
	for i, rule := range spec.PodFailurePolicy.Rules {
		at := policy.child("rules").index(i)
		oneOf(at.child("action"), rule.Action, "FailJob", "FailIndex", "Ignore", "Count")
		if rule.Action == batchv1.PodFailurePolicyActionFailIndex && spec.BackoffLimitPerIndex == nil {
			at.child("action").conflict(job.child("backoffLimitPerIndex"), "can be FailIndex only with backoffLimitPerIndex")
		}
		switch {
		case rule.OnExitCodes != nil && len(rule.OnPodConditions) > 0:
			excludes(at, "onExitCodes", "onPodConditions")
		case rule.OnExitCodes != nil:
			checkExitCodes(at.child("onExitCodes"), rule.OnExitCodes, &spec.Template.Spec)
		case len(rule.OnPodConditions) == 0:
			at.refuse("needs one of onExitCodes, onPodConditions")
		}
		atMostEntries(at.child("onPodConditions"), len(rule.OnPodConditions), 20)
		for j, condition := range rule.OnPodConditions {
			at := at.child("onPodConditions").index(j)
			qualifiedName(at.child("type"), string(condition.Type))
			oneOf(at.child("status"), condition.Status, "", "True", "False", "Unknown")
		}
	}
}

func checkExitCodes(at *place, codes *batchv1.PodFailurePolicyOnExitCodesRequirement, pod *corev1.PodSpec) {
	oneOf(at.child("operator"), codes.Operator, "In", "NotIn")
	if codes.ContainerName != nil && !hasContainer(pod, *codes.ContainerName) {
		at.child("containerName").refuse("names no container of the pod")
	}
	values := at.child("values")
	values.require(len(codes.Values) > 0)
	atMostEntries(values, len(codes.Values), 255)
	for i, code := range codes.Values {
		if code == 0 && codes.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn {
			values.index(i).conflict(at.child("operator"), "cannot be 0 when operator is In")
		}
		if i > 0 && code <= codes.Values[i-1] {
			values.index(i).refuse("must be above the code before it")
		}
	}
}
