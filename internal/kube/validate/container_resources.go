package validate

import (
	"maps"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

func (c container) checkResources() {
	at := c.at.child("resources")
	requests, limits := c.Resources.Requests, c.Resources.Limits
	checkAmounts(at.child("requests"), requests)
	checkAmounts(at.child("limits"), limits)
	checkRequestsFit(at, c.Resources)
	for _, name := range sortedKeys(requests) {
		request := requests[name]
		limit, limited := limits[name]
		if (isHugePages(name) || isExtendedResource(name)) && (!limited || exceeds(limit, request)) {
			at.child("requests", string(name)).conflict(at.child("limits", string(name)),
				"needs a limit of the same amount, as this resource cannot be overcommitted")
		}
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(requests)), maps.Keys(limits))
	if slices.ContainsFunc(names, isHugePages) && !slices.Contains(names, "cpu") && !slices.Contains(names, "memory") {
		at.refuse("needs cpu or memory beside huge pages")
	}
	c.checkClaims()
	c.checkResizePolicy()
}

func isHugePages(name corev1.ResourceName) bool {
	return strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}

func isExtendedResource(name corev1.ResourceName) bool {
	return strings.Contains(string(name), "/") && !strings.Contains(string(name), corev1.ResourceDefaultNamespacePrefix)
}

// exceeds compares amounts as the server stores them: rounded up to thousandths.
func exceeds(a, b resource.Quantity) bool {
	a.RoundUp(resource.Milli)
	b.RoundUp(resource.Milli)
	return a.Cmp(b) > 0
}

func checkAmounts(list *place, amounts corev1.ResourceList) {
	for _, name := range sortedKeys(amounts) {
		amount := amounts[name]
		at := list.child(string(name))
		notNegativeQuantity(at, amount)
		switch {
		case name == corev1.ResourceCPU, name == corev1.ResourceMemory, name == corev1.ResourceEphemeralStorage:
		case isExtendedResource(name):
			qualifiedName(at, corev1.DefaultResourceRequestsPrefix+string(name))
			if strings.HasPrefix(string(name), corev1.DefaultResourceRequestsPrefix) {
				at.refuse(`must not begin with "requests."`)
			}
			if amount.MilliValue()%1000 != 0 {
				at.refuse("must be a whole number")
			}
		case isHugePages(name):
			page, err := resource.ParseQuantity(strings.TrimPrefix(string(name), corev1.ResourceHugePagesPrefix))
			if err != nil || page.Value() <= 0 || amount.Value()%page.Value() != 0 {
				at.refuse("must be a whole number of pages, of a size such as hugepages-2Mi")
			}
		case strings.Contains(string(name), "/"):
			qualifiedName(at, string(name))
		default:
			at.refuse("is no resource of a container: use cpu, memory, ephemeral-storage, hugepages-SIZE or DOMAIN/NAME")
		}
	}
}

func checkRequestsFit(at *place, resources corev1.ResourceRequirements) {
	for _, name := range sortedKeys(resources.Requests) {
		request := resources.Requests[name]
		if limit, limited := resources.Limits[name]; limited && exceeds(request, limit) {
			at.child("requests", string(name)).conflict(at.child("limits", string(name)),
				"is %s, which is above the limit of %s", &request, &limit)
			at.remedy("Lower the request or raise the limit. To drop inherited limits, set `limits = null`.")
		}
	}
}

func (c container) checkClaims() {
	used := unique{}
	for i, claim := range c.Resources.Claims {
		at := c.at.child("resources", "claims").index(i)
		named := func(ofPod corev1.PodResourceClaim) bool { return ofPod.Name == claim.Name }
		if !slices.ContainsFunc(c.pod.ResourceClaims, named) {
			at.child("name").conflict(c.podAt.child("resourceClaims"), "names none of the pod's resourceClaims")
		}
		optional(at.child("request"), claim.Request, dnsLabel)
		used.add(at, path.Join(claim.Name, claim.Request))
	}
}

func (c container) checkResizePolicy() {
	names := unique{}
	for i, policy := range c.ResizePolicy {
		at := c.at.child("resizePolicy").index(i)
		oneOf(at.child("resourceName"), policy.ResourceName, "cpu", "memory")
		names.add(at.child("resourceName"), string(policy.ResourceName))
		oneOf(at.child("restartPolicy"), policy.RestartPolicy, "NotRequired", "RestartContainer")
		if policy.RestartPolicy == corev1.RestartContainer && c.pod.RestartPolicy == corev1.RestartPolicyNever {
			at.child("restartPolicy").conflict(c.podAt.child("restartPolicy"),
				"must be NotRequired when the pod's restartPolicy is Never")
		}
	}
}

// checkPodResources checks what a pod sets for all its containers together.
func checkPodResources(pod *place, spec *corev1.PodSpec) {
	checkAmounts(pod.child("overhead"), spec.Overhead)
	if spec.Resources == nil {
		return
	}
	at := pod.child("resources")
	checkPodAmounts(at.child("requests"), spec.Resources.Requests)
	checkPodAmounts(at.child("limits"), spec.Resources.Limits)
	checkRequestsFit(at, *spec.Resources)
	if len(spec.Resources.Claims) > 0 {
		at.child("claims").refuse("can be set only on a container")
	}
	for _, name := range sortedKeys(spec.Resources.Requests) {
		request := spec.Resources.Requests[name]
		var total resource.Quantity
		for _, container := range spec.Containers {
			total.Add(container.Resources.Requests[name])
		}
		if exceeds(total, request) {
			at.child("requests", string(name)).conflict(pod.child("containers"),
				"is below the %s that the containers request together", &total)
		}
	}
	for i, container := range spec.Containers {
		for _, name := range sortedKeys(container.Resources.Limits) {
			limit := container.Resources.Limits[name]
			if ofPod, limited := spec.Resources.Limits[name]; limited && exceeds(limit, ofPod) {
				pod.child("containers").index(i).child("resources", "limits", string(name)).
					conflict(at.child("limits", string(name)), "is above the pod's limit of %s", &ofPod)
			}
		}
	}
}

func checkPodAmounts(at *place, amounts corev1.ResourceList) {
	for _, name := range sortedKeys(amounts) {
		amount := amounts[name]
		if name == corev1.ResourceCPU || name == corev1.ResourceMemory || isHugePages(name) {
			checkAmounts(at, corev1.ResourceList{name: amount})
		} else {
			at.child(string(name)).refuse("is no resource of a whole pod: use cpu, memory or hugepages-SIZE")
		}
	}
}
