package validate

import (
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	netutils "k8s.io/utils/net"
)

func ingress(root *place, ingress *networkingv1.Ingress) {
	at, spec := root.child("spec"), ingress.Spec
	if spec.DefaultBackend != nil {
		ingressBackend(at.child("defaultBackend"), spec.DefaultBackend)
	} else if len(spec.Rules) == 0 {
		at.refuse("needs rules or defaultBackend")
	}
	for i, rule := range spec.Rules {
		ingressRule(at.child("rules").index(i), rule)
	}
	for i, tls := range spec.TLS {
		entry := at.child("tls").index(i)
		for j, host := range tls.Hosts {
			ingressHost(entry.child("hosts").index(j), host)
		}
		optional(entry.child("secretName"), tls.SecretName, dnsSubdomain)
	}
	if class := spec.IngressClassName; class != nil {
		const key = "kubernetes.io/ingress.class"
		dnsSubdomain(at.child("ingressClassName"), *class)
		if noted, present := ingress.Annotations[key]; present && noted != *class {
			at.child("ingressClassName").conflict(root.child("metadata", "annotations", key),
				"must equal the annotation %s", key)
		}
	}
}

func ingressHost(at *place, host string) {
	if !strings.Contains(host, "*") {
		dnsSubdomain(at, host)
		return
	}
	form(at, host, validation.IsWildcardDNS1123Subdomain(host), 253, "be '*.' and then a host name in lower case")
}

func ingressRule(at *place, rule networkingv1.IngressRule) {
	if netutils.ParseIPSloppy(rule.Host) != nil {
		at.child("host").refuse("must be a host name, not an IP address")
	} else {
		optional(at.child("host"), rule.Host, ingressHost)
	}
	if rule.HTTP == nil {
		return
	}
	paths := at.child("http", "paths")
	paths.require(len(rule.HTTP.Paths) > 0)
	for i, path := range rule.HTTP.Paths {
		ingressPath(paths.index(i), path)
		ingressBackend(paths.index(i).child("backend"), &path.Backend)
	}
}

func ingressPath(at *place, path networkingv1.HTTPIngressPath) {
	var pathType networkingv1.PathType
	if path.PathType != nil {
		pathType = *path.PathType
	}
	oneOf(at.child("pathType"), pathType, "Exact", "Prefix", "ImplementationSpecific")
	literal := pathType == networkingv1.PathTypeExact || pathType == networkingv1.PathTypePrefix
	if !strings.HasPrefix(path.Path, "/") && (literal || path.Path != "") {
		at.child("path").refuse("%s must begin with '/'", quote(path.Path))
	}
	if !literal {
		return
	}
	for _, part := range []string{"//", "/./", "/../", "%2f", "%2F"} {
		if strings.Contains(path.Path, part) {
			at.child("path").conflict(at.child("pathType"), "cannot hold '%s' with the pathType %s", part, pathType)
		}
	}
	for _, end := range []string{"/.", "/.."} {
		if strings.HasSuffix(path.Path, end) {
			at.child("path").conflict(at.child("pathType"), "cannot end in '%s' with the pathType %s", end, pathType)
		}
	}
}

func ingressBackend(at *place, backend *networkingv1.IngressBackend) {
	exactlyOne(at, choice{"service", backend.Service != nil}, choice{"resource", backend.Resource != nil})
	if resource := backend.Resource; resource != nil {
		if resource.APIGroup != nil {
			dnsSubdomain(at.child("resource", "apiGroup"), *resource.APIGroup)
		}
		pathSegment(at.child("resource", "kind"), resource.Kind)
		pathSegment(at.child("resource", "name"), resource.Name)
	}
	if service := backend.Service; service != nil {
		port := at.child("service", "port")
		serviceName(at.child("service", "name"), service.Name)
		exactlyOne(port, choice{"number", service.Port.Number != 0}, choice{"name", service.Port.Name != ""})
		optional(port.child("name"), service.Port.Name, portName)
		if service.Port.Number != 0 {
			portNumber(port.child("number"), service.Port.Number)
		}
	}
}
