package validate

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
)

func checkPod(at *place, pod *corev1.Pod) {
	spec := at.child("spec")
	checkPodAnnotations(at, pod.Annotations, &pod.Spec)
	checkPodSpec(spec, &pod.Spec)
	// The server lets the following pass in a template.
	for at, container := range containersOf(spec, &pod.Spec) {
		if container.Image != strings.TrimSpace(container.Image) {
			at.child("image").refuse("must not begin or end with white space")
		}
	}
	if pod.Spec.NodeName != "" && len(pod.Spec.SchedulingGates) > 0 {
		excludes(spec, "nodeName", "schedulingGates")
	}
}

func checkPodTemplateObject(at *place, object *corev1.PodTemplate) {
	checkPodTemplate(at.child("template"), &object.Template)
}

func checkPodTemplate(at *place, template *corev1.PodTemplateSpec) {
	checkTemplateMetadata(at, template)
	checkPodSpec(at.child("spec"), &template.Spec)
}

func checkTemplateMetadata(at *place, template *corev1.PodTemplateSpec) {
	labels(at.child("metadata", "labels"), template.Labels)
	annotations(at.child("metadata", "annotations"), template.Annotations)
	checkPodAnnotations(at, template.Annotations, &template.Spec)
}

func checkPodAnnotations(pod *place, entries map[string]string, spec *corev1.PodSpec) {
	for _, key := range sortedKeys(entries) {
		value := entries[key]
		at := pod.child("metadata", "annotations", key)
		if container, ok := strings.CutPrefix(key, corev1.DeprecatedAppArmorBetaContainerAnnotationKeyPrefix); ok {
			checkAppArmorAnnotation(at, container, value, spec)
		}
		switch {
		case key == corev1.SeccompPodAnnotationKey, strings.HasPrefix(key, corev1.SeccompContainerAnnotationKeyPrefix):
			checkSeccompAnnotation(at, value)
		case key == corev1.MirrorPodAnnotationKey && spec.NodeName == "":
			at.refuse("needs the pod to have a nodeName")
		case key == corev1.PodDeletionCost:
			_, err := strconv.ParseInt(value, 10, 32)
			if err != nil || value[0] == '+' || (value[0] == '0' && value != "0") {
				at.refuse("must be a 32-bit whole number, with no plus sign or leading zero")
			}
		}
	}
}

func checkPodSpec(at *place, spec *corev1.PodSpec) {
	checkVolumes(at.child("volumes"), spec.Volumes)
	checkContainers(at, spec)
	checkPodClaims(at.child("resourceClaims"), spec.ResourceClaims)
	checkPodResources(at, spec)
	checkPodSecurity(at, spec)
	checkScheduling(at, spec)
	checkPodDNS(at, spec)
	if len(spec.EphemeralContainers) > 0 {
		at.child("ephemeralContainers").refuse("can only be added to a running pod")
	}
	oneOf(at.child("restartPolicy"), spec.RestartPolicy, "", "Always", "OnFailure", "Never")
	if spec.ServiceAccountName == "" {
		optional(at.child("serviceAccount"), spec.DeprecatedServiceAccount, dnsSubdomain)
	}
	optional(at.child("serviceAccountName"), spec.ServiceAccountName, dnsSubdomain)
	if spec.RuntimeClassName != nil {
		dnsSubdomain(at.child("runtimeClassName"), *spec.RuntimeClassName)
	}
	optionalBetween(at.child("activeDeadlineSeconds"), spec.ActiveDeadlineSeconds, 1, math.MaxInt32)
	for i, gate := range spec.ReadinessGates {
		qualifiedName(at.child("readinessGates").index(i).child("conditionType"), string(gate.ConditionType))
	}
}

func checkPodClaims(list *place, claims []corev1.PodResourceClaim) {
	names := unique{}
	for i, claim := range claims {
		at := list.index(i)
		dnsLabel(at.child("name"), claim.Name)
		names.add(at.child("name"), claim.Name)
		exactlyOne(at, choicesOf(&claim)...)
		if claim.ResourceClaimName != nil {
			dnsSubdomain(at.child("resourceClaimName"), *claim.ResourceClaimName)
		}
		if claim.ResourceClaimTemplateName != nil {
			dnsSubdomain(at.child("resourceClaimTemplateName"), *claim.ResourceClaimTemplateName)
		}
	}
}

func checkPodDNS(at *place, spec *corev1.PodSpec) {
	optional(at.child("hostname"), spec.Hostname, dnsLabel)
	optional(at.child("subdomain"), spec.Subdomain, dnsLabel)
	for i, alias := range spec.HostAliases {
		at := at.child("hostAliases").index(i)
		ipAddress(at.child("ip"), alias.IP)
		for j, name := range alias.Hostnames {
			dnsSubdomain(at.child("hostnames").index(j), name)
		}
	}
	oneOf(at.child("dnsPolicy"), spec.DNSPolicy, "", "ClusterFirst", "ClusterFirstWithHostNet", "Default", "None")
	config := cmp.Or(spec.DNSConfig, &corev1.PodDNSConfig{})
	nameservers, searches := at.child("dnsConfig", "nameservers"), at.child("dnsConfig", "searches")
	if spec.DNSPolicy == corev1.DNSNone && len(config.Nameservers) == 0 {
		nameservers.conflict(at.child("dnsPolicy"), "is required when dnsPolicy is None")
	}
	atMostEntries(nameservers, len(config.Nameservers), 3)
	for i, address := range config.Nameservers {
		ipAddress(nameservers.index(i), address)
	}
	atMostEntries(searches, len(config.Searches), 32)
	if len(strings.Join(config.Searches, " ")) > 2048 {
		searches.refuse("must be at most 2048 characters in all")
	}
	for i, domain := range config.Searches {
		if domain != "." {
			searchDomain(searches.index(i), strings.TrimSuffix(domain, "."))
		}
	}
	for i, option := range config.Options {
		at.child("dnsConfig", "options").index(i).child("name").require(option.Name != "")
	}
}

func searchDomain(at *place, domain string) {
	form(at, domain, validation.IsDNS1123SubdomainWithUnderscore(domain), 253, "be a domain name in lower case")
}
