package validate

import (
	corev1 "k8s.io/api/core/v1"
	netutils "k8s.io/utils/net"
)

// clusterIPs cannot know the cluster's range of addresses, nor which IP families it has.
func clusterIPs(at *place, spec *corev1.ServiceSpec) {
	single, list := at.child("clusterIP"), at.child("clusterIPs")
	headless := spec.ClusterIP == corev1.ClusterIPNone
	if headless && spec.Type != corev1.ServiceTypeClusterIP {
		single.conflict(at.child("type"), "cannot be None in a Service of type %s", spec.Type)
	}
	addresses, field := spec.ClusterIPs, list.index
	switch {
	case len(addresses) == 0 && spec.ClusterIP != "":
		addresses, field = []string{spec.ClusterIP}, func(int) *place { return single }
	case len(addresses) > 0 && addresses[0] != spec.ClusterIP:
		list.index(0).conflict(single, "must equal clusterIP")
	case headless && len(addresses) > 1:
		list.refuse("cannot hold an address beside None")
	}
	if headless {
		addresses = nil
	}
	families := unique{}
	for i, address := range addresses {
		ipAddress(field(i), address)
		family := familyOf(address)
		if family == corev1.IPFamilyUnknown {
			continue
		}
		families.add(field(i), string(family))
		if i < len(spec.IPFamilies) && spec.IPFamilies[i] != family {
			field(i).conflict(at.child("ipFamilies").index(i), "is an %s address, which ipFamilies does not ask for", family)
		}
	}
	ipFamilies(at, spec)
}

func familyOf(address string) corev1.IPFamily {
	switch {
	case netutils.IsIPv4String(address):
		return corev1.IPv4Protocol
	case netutils.IsIPv6String(address):
		return corev1.IPv6Protocol
	}
	return corev1.IPFamilyUnknown
}

func ipFamilies(at *place, spec *corev1.ServiceSpec) {
	seen, policy := unique{}, at.child("ipFamilyPolicy")
	for i, family := range spec.IPFamilies {
		entry := at.child("ipFamilies").index(i)
		oneOf(entry, family, "IPv4", "IPv6")
		seen.add(entry, string(family))
	}
	optionalOneOf(policy, spec.IPFamilyPolicy, "SingleStack", "PreferDualStack", "RequireDualStack")
	// A headless Service without a selector has both families by default.
	singleStack := spec.ClusterIP != corev1.ClusterIPNone || len(spec.Selector) > 0
	if spec.IPFamilyPolicy != nil {
		singleStack = *spec.IPFamilyPolicy == corev1.IPFamilyPolicySingleStack
	}
	const message = "has two entries, which needs the ipFamilyPolicy PreferDualStack or RequireDualStack"
	if singleStack && len(spec.IPFamilies) == 2 {
		at.child("ipFamilies").conflict(policy, message)
	}
	if singleStack && len(spec.ClusterIPs) == 2 {
		at.child("clusterIPs").conflict(policy, message)
	}
}

func externalIPs(at *place, addresses []string) {
	for i, address := range addresses {
		ipAddress(at.index(i), address)
		ip := netutils.ParseIPSloppy(address)
		if ip.IsUnspecified() || ip.IsLoopback() || ip.IsLinkLocalUnicast() || ip.IsLinkLocalMulticast() {
			at.index(i).refuse("%s cannot be an unspecified, loopback or link-local address", quote(address))
		}
	}
}
