package validate

import (
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	netutils "k8s.io/utils/net"
)

func networkPolicy(root *place, policy *networkingv1.NetworkPolicy) {
	at, spec := root.child("spec"), policy.Spec
	labelSelector(at.child("podSelector"), &spec.PodSelector)
	for i, rule := range spec.Ingress {
		networkPorts(at.child("ingress").index(i).child("ports"), rule.Ports)
		networkPeers(at.child("ingress").index(i).child("from"), rule.From)
	}
	for i, rule := range spec.Egress {
		networkPorts(at.child("egress").index(i).child("ports"), rule.Ports)
		networkPeers(at.child("egress").index(i).child("to"), rule.To)
	}
	if len(spec.PolicyTypes) > 2 {
		at.child("policyTypes").refuse("may have at most 2 entries")
	}
	for i, policyType := range spec.PolicyTypes {
		oneOf(at.child("policyTypes").index(i), policyType, "Ingress", "Egress")
	}
}

func networkPorts(at *place, ports []networkingv1.NetworkPolicyPort) {
	for i, port := range ports {
		start, end := at.index(i).child("port"), at.index(i).child("endPort")
		optionalOneOf(at.index(i).child("protocol"), port.Protocol, "TCP", "UDP", "SCTP")
		if port.Port != nil {
			portNumberOrName(start, *port.Port)
		}
		switch {
		case port.EndPort == nil:
		case port.Port == nil || port.Port.Type == intstr.String:
			end.conflict(start, "needs a port that is a number")
		case *port.EndPort < port.Port.IntVal:
			end.conflict(start, "is %d, but must be at least the port, %d", *port.EndPort, port.Port.IntVal)
		default:
			portNumber(end, *port.EndPort)
		}
	}
}

func networkPeers(at *place, peers []networkingv1.NetworkPolicyPeer) {
	for i, peer := range peers {
		entry := at.index(i)
		labelSelector(entry.child("podSelector"), peer.PodSelector)
		labelSelector(entry.child("namespaceSelector"), peer.NamespaceSelector)
		block := choice{"ipBlock", peer.IPBlock != nil}
		hasPods := atMostOne(entry, choice{"podSelector", peer.PodSelector != nil}, block)
		hasNamespaces := atMostOne(entry, choice{"namespaceSelector", peer.NamespaceSelector != nil}, block)
		if !hasPods && !hasNamespaces {
			entry.refuse("needs podSelector, namespaceSelector or ipBlock")
		}
		if peer.IPBlock != nil {
			ipBlock(entry.child("ipBlock"), peer.IPBlock)
		}
	}
}

func ipBlock(at *place, block *networkingv1.IPBlock) {
	cidr(at.child("cidr"), block.CIDR)
	_, whole, _ := netutils.ParseCIDRSloppy(block.CIDR)
	for i, except := range block.Except {
		entry := at.child("except").index(i)
		cidr(entry, except)
		_, part, _ := netutils.ParseCIDRSloppy(except)
		if whole == nil || part == nil {
			continue
		}
		wholeBits, _ := whole.Mask.Size()
		partBits, _ := part.Mask.Size()
		if !whole.Contains(part.IP) || partBits <= wholeBits {
			entry.conflict(at.child("cidr"), "%s must be a smaller range within %s", except, block.CIDR)
		}
	}
}
