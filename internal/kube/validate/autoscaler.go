package validate

import (
	"strings"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func autoscalerV1(root *place, scaler *autoscalingv1.HorizontalPodAutoscaler) {
	at, spec := root.child("spec"), scaler.Spec
	scaleTarget(at.child("scaleTargetRef"), autoscalingv2.CrossVersionObjectReference(spec.ScaleTargetRef))
	replicaRange(at, spec.MinReplicas, spec.MaxReplicas)
	if target := spec.TargetCPUUtilizationPercentage; target != nil {
		atLeast(at.child("targetCPUUtilizationPercentage"), *target, 1)
	}
}

func autoscaler(root *place, scaler *autoscalingv2.HorizontalPodAutoscaler) {
	at, spec := root.child("spec"), scaler.Spec
	scaleTarget(at.child("scaleTargetRef"), spec.ScaleTargetRef)
	replicaRange(at, spec.MinReplicas, spec.MaxReplicas)
	for i, entry := range spec.Metrics {
		metric(at.child("metrics").index(i), entry)
	}
	if spec.Behavior != nil {
		scalingRules(at.child("behavior", "scaleUp"), spec.Behavior.ScaleUp)
		scalingRules(at.child("behavior", "scaleDown"), spec.Behavior.ScaleDown)
	}
}

func scaleTarget(at *place, target autoscalingv2.CrossVersionObjectReference) {
	scalerReference(at, target)
	grouped := strings.Index(target.APIVersion, "/") > 0
	if at.since(34) && !grouped && target.Kind != "ReplicationController" {
		at.child("apiVersion").refuse("must name a group and a version, such as apps/v1")
	}
}

func scalerReference(at *place, ref autoscalingv2.CrossVersionObjectReference) {
	pathSegment(at.child("kind"), ref.Kind)
	pathSegment(at.child("name"), ref.Name)
	if _, err := schema.ParseGroupVersion(ref.APIVersion); err != nil && at.since(34) {
		at.child("apiVersion").refuse("%s may hold at most one '/'", quote(ref.APIVersion))
	}
}

func replicaRange(at *place, least *int32, most int32) {
	atLeast(at.child("maxReplicas"), most, 1)
	if least == nil {
		return
	}
	if *least != 0 || !at.since(37) { // which can scale to zero
		atLeast(at.child("minReplicas"), *least, 1)
	}
	if most >= 1 && *least > most {
		at.child("minReplicas").conflict(at.child("maxReplicas"), "is %d, which is above maxReplicas, %d", *least, most)
	}
}

func metric(at *place, metric autoscalingv2.MetricSpec) {
	oneOf(at.child("type"), metric.Type, "Resource", "ContainerResource", "Pods", "Object", "External")
	sources := []choice{
		{"resource", metric.Resource != nil}, {"containerResource", metric.ContainerResource != nil},
		{"pods", metric.Pods != nil}, {"object", metric.Object != nil}, {"external", metric.External != nil},
	}
	atMostOne(at, sources...)
	for _, source := range sources {
		if !source.set && strings.EqualFold(source.name, string(metric.Type)) {
			at.child(source.name).conflict(at.child("type"), "is required with the type %s", metric.Type)
		}
	}
	if source := metric.Resource; source != nil {
		at.child("resource", "name").require(source.Name != "")
		resourceTarget(at.child("resource", "target"), source.Target)
	}
	if source := metric.ContainerResource; source != nil {
		measuredResource(at.child("containerResource", "name"), source.Name)
		dnsLabel(at.child("containerResource", "container"), source.Container)
		resourceTarget(at.child("containerResource", "target"), source.Target)
	}
	if source := metric.Pods; source != nil {
		namedMetric(at.child("pods"), source.Metric, source.Target)
		at.child("pods", "target", "averageValue").require(source.Target.AverageValue != nil)
	}
	if source := metric.Object; source != nil {
		namedMetric(at.child("object"), source.Metric, source.Target)
		scalerReference(at.child("object", "describedObject"), source.DescribedObject)
		if source.Target.Value == nil && source.Target.AverageValue == nil {
			at.child("object", "target").refuse("needs value or averageValue")
		}
	}
	if source := metric.External; source != nil {
		namedMetric(at.child("external"), source.Metric, source.Target)
		exactlyOne(at.child("external", "target"),
			choice{"value", source.Target.Value != nil}, choice{"averageValue", source.Target.AverageValue != nil})
	}
}

func measuredResource(at *place, name corev1.ResourceName) {
	if strings.Contains(string(name), "/") || isHugePages(name) {
		qualifiedName(at, string(name))
		return
	}
	oneOf(at, name, "cpu", "memory", "ephemeral-storage")
}

func namedMetric(at *place, metric autoscalingv2.MetricIdentifier, target autoscalingv2.MetricTarget) {
	pathSegment(at.child("metric", "name"), metric.Name)
	metricTarget(at.child("target"), target)
}

func resourceTarget(at *place, target autoscalingv2.MetricTarget) {
	metricTarget(at, target)
	exactlyOne(at,
		choice{"averageUtilization", target.AverageUtilization != nil}, choice{"averageValue", target.AverageValue != nil})
}

func metricTarget(at *place, target autoscalingv2.MetricTarget) {
	oneOf(at.child("type"), target.Type, "Utilization", "Value", "AverageValue")
	if target.Value != nil {
		positiveQuantity(at.child("value"), *target.Value)
	}
	if target.AverageValue != nil {
		positiveQuantity(at.child("averageValue"), *target.AverageValue)
	}
	if target.AverageUtilization != nil {
		atLeast(at.child("averageUtilization"), *target.AverageUtilization, 1)
	}
}

func scalingRules(at *place, rules *autoscalingv2.HPAScalingRules) {
	if rules == nil {
		return
	}
	if window := rules.StabilizationWindowSeconds; window != nil {
		between(at.child("stabilizationWindowSeconds"), *window, 0, 3600)
	}
	optionalOneOf(at.child("selectPolicy"), rules.SelectPolicy, "Max", "Min", "Disabled")
	if rules.Policies != nil && len(rules.Policies) == 0 {
		at.child("policies").refuse("needs an entry, or must be left out")
	}
	for i, policy := range rules.Policies {
		entry := at.child("policies").index(i)
		oneOf(entry.child("type"), policy.Type, "Pods", "Percent")
		atLeast(entry.child("value"), policy.Value, 1)
		between(entry.child("periodSeconds"), policy.PeriodSeconds, 1, 1800)
	}
}
