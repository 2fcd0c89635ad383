package validate

import (
	"cmp"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

func serviceName(at *place, name string) {
	if at.since(36) {
		dnsLabel(at, name)
		return
	}
	letterFirstLabel(at, name)
}

func service(root *place, service *corev1.Service) {
	at, spec := root.child("spec"), &service.Spec
	oneOf(at.child("type"), spec.Type, "", "ClusterIP", "NodePort", "LoadBalancer", "ExternalName")
	spec.Type = cmp.Or(spec.Type, corev1.ServiceTypeClusterIP)
	if spec.Type == corev1.ServiceTypeExternalName {
		externalName(at, spec)
	} else {
		clusterIPs(at, spec)
	}
	servicePorts(at, spec)
	nodePorts(at, spec)
	labels(at.child("selector"), spec.Selector)
	sessionAffinity(at, spec)
	externalIPs(at.child("externalIPs"), spec.ExternalIPs)
	loadBalancer(root, service)
	trafficPolicies(at, spec)

	mode, hasMode := service.Annotations[corev1.AnnotationTopologyMode]
	hints, hasHints := service.Annotations[corev1.DeprecatedAnnotationTopologyAwareHints]
	if notes := root.child("metadata", "annotations"); hasMode && hasHints && mode != hints {
		notes.child(corev1.AnnotationTopologyMode).conflict(notes.child(corev1.DeprecatedAnnotationTopologyAwareHints),
			"must equal %s", corev1.DeprecatedAnnotationTopologyAwareHints)
	}
}

// notForType reports a field of the spec that is set although the Service's type has no use for it.
func notForType(at, spec *place, set bool, serviceType corev1.ServiceType) {
	if set {
		at.conflict(spec.child("type"), "cannot be set in a Service of type %s", serviceType)
	}
}

func externalName(at *place, spec *corev1.ServiceSpec) {
	dnsSubdomain(at.child("externalName"), strings.TrimSuffix(spec.ExternalName, "."))
	notForType(at.child("clusterIP"), at, spec.ClusterIP != "", spec.Type)
	notForType(at.child("clusterIPs"), at, len(spec.ClusterIPs) > 0, spec.Type)
	notForType(at.child("ipFamilies"), at, len(spec.IPFamilies) > 0, spec.Type)
	notForType(at.child("ipFamilyPolicy"), at, spec.IPFamilyPolicy != nil, spec.Type)
}

func servicePorts(at *place, spec *corev1.ServiceSpec) {
	ports := at.child("ports")
	if spec.ClusterIP != corev1.ClusterIPNone && spec.Type != corev1.ServiceTypeExternalName {
		ports.require(len(spec.Ports) > 0)
	}
	names, numbers := unique{}, unique{}
	for i, port := range spec.Ports {
		entry := ports.index(i)
		switch last := len(spec.Ports) - 1; {
		case port.Name != "":
			dnsLabel(entry.child("name"), port.Name)
			names.add(entry.child("name"), port.Name)
		case i < last:
			entry.child("name").conflict(ports.index(last), "is required when a Service has several ports")
		case i > 0:
			entry.child("name").conflict(ports.index(0), "is required when a Service has several ports")
		}
		portNumber(entry.child("port"), port.Port)
		protocol(entry.child("protocol"), port.Protocol)
		numbers.add(entry.child("port"), withProtocol(port.Port, port.Protocol))
		if port.TargetPort != intstr.FromInt32(0) && port.TargetPort != intstr.FromString("") {
			portNumberOrName(entry.child("targetPort"), port.TargetPort)
		}
		if port.AppProtocol != nil {
			qualifiedName(entry.child("appProtocol"), *port.AppProtocol)
		}
	}
}

func withProtocol(port int32, protocol corev1.Protocol) string {
	return fmt.Sprintf("%d/%s", port, cmp.Or(protocol, corev1.ProtocolTCP))
}

func nodePorts(at *place, spec *corev1.ServiceSpec) {
	allocates := spec.Type == corev1.ServiceTypeNodePort || spec.Type == corev1.ServiceTypeLoadBalancer
	field := func(i int) *place { return at.child("ports").index(i).child("nodePort") }
	seen, firstUser := unique{}, map[int32]int{}
	for i, port := range spec.Ports {
		if port.NodePort == 0 {
			continue
		}
		notForType(field(i), at, spec.Type == corev1.ServiceTypeClusterIP, spec.Type)
		if allocates {
			nodePort(field(i), port.NodePort)
		}
		first, shared := firstUser[port.NodePort]
		if !shared {
			firstUser[port.NodePort] = i
		}
		if allocates && shared && spec.Ports[first].Port != port.Port {
			field(i).conflict(field(first), "repeats %d, which only the protocols of one port may share", port.NodePort)
		} else {
			seen.add(field(i), withProtocol(port.NodePort, port.Protocol))
		}
	}
	if spec.HealthCheckNodePort == 0 {
		return
	}
	health := at.child("healthCheckNodePort")
	first, shared := firstUser[spec.HealthCheckNodePort]
	switch {
	case spec.Type != corev1.ServiceTypeLoadBalancer:
		notForType(health, at, true, spec.Type)
	case spec.ExternalTrafficPolicy != corev1.ServiceExternalTrafficPolicyLocal:
		health.conflict(at.child("externalTrafficPolicy"), "needs the externalTrafficPolicy Local")
	case shared:
		health.conflict(field(first), "is also the nodePort of a port")
	default:
		nodePort(health, spec.HealthCheckNodePort)
	}
}

func nodePort(at *place, port int32) {
	const least, most = 30000, 32767
	if port < least || port > most {
		at.refuse("is %d, but must be from %d to %d", port, least, most)
		at.remedy("That is the default range. If the cluster sets another --service-node-port-range, silence this finding.")
	}
}

func sessionAffinity(at *place, spec *corev1.ServiceSpec) {
	oneOf(at.child("sessionAffinity"), spec.SessionAffinity, "", "None", "ClientIP")
	config := spec.SessionAffinityConfig
	if spec.SessionAffinity != corev1.ServiceAffinityClientIP || config == nil || config.ClientIP == nil {
		return
	}
	if timeout := config.ClientIP.TimeoutSeconds; timeout != nil {
		between(at.child("sessionAffinityConfig", "clientIP", "timeoutSeconds"), *timeout, 1, 24*60*60)
	}
}

func loadBalancer(root *place, service *corev1.Service) {
	at, spec := root.child("spec"), &service.Spec
	ranges, class := at.child("loadBalancerSourceRanges"), at.child("loadBalancerClass")
	note := root.child("metadata", "annotations", corev1.AnnotationLoadBalancerSourceRangesKey)
	noted, hasNote := service.Annotations[corev1.AnnotationLoadBalancerSourceRangesKey]
	hasNote = hasNote && len(spec.LoadBalancerSourceRanges) == 0 // the field wins
	if spec.Type != corev1.ServiceTypeLoadBalancer {
		notForType(ranges, at, len(spec.LoadBalancerSourceRanges) > 0, spec.Type)
		notForType(note, at, hasNote, spec.Type)
		notForType(class, at, spec.LoadBalancerClass != nil, spec.Type)
		notForType(at.child("allocateLoadBalancerNodePorts"), at, spec.AllocateLoadBalancerNodePorts != nil, spec.Type)
		return
	}
	for i, source := range spec.LoadBalancerSourceRanges {
		cidr(ranges.index(i), strings.TrimSpace(source))
	}
	if hasNote && strings.TrimSpace(noted) != "" {
		for source := range strings.SplitSeq(noted, ",") {
			cidr(note, strings.TrimSpace(source))
		}
	}
	if spec.LoadBalancerClass != nil {
		qualifiedName(class, *spec.LoadBalancerClass)
	}
}

func trafficPolicies(at *place, spec *corev1.ServiceSpec) {
	external := at.child("externalTrafficPolicy")
	internal := spec.Type == corev1.ServiceTypeClusterIP && len(spec.ExternalIPs) == 0
	if internal || spec.Type == corev1.ServiceTypeExternalName {
		notForType(external, at, spec.ExternalTrafficPolicy != "", spec.Type)
	} else {
		oneOf(external, spec.ExternalTrafficPolicy, "", "Cluster", "Local")
	}
	optionalOneOf(at.child("internalTrafficPolicy"), spec.InternalTrafficPolicy, "Cluster", "Local")
	optionalOneOf(at.child("trafficDistribution"), spec.TrafficDistribution,
		"PreferClose", "PreferSameZone", "PreferSameNode")
}
