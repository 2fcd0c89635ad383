package validate

import (
	"math"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation"
)

func (c container) checkEnv() {
	for i, variable := range c.Env {
		at := c.at.child("env").index(i)
		envName(at.child("name"), variable.Name)
		if variable.ValueFrom == nil {
			continue
		}
		if variable.Value != "" {
			excludes(at, "value", "valueFrom")
		}
		checkEnvSource(at.child("valueFrom"), variable.ValueFrom)
	}
	for i, source := range c.EnvFrom {
		at := c.at.child("envFrom").index(i)
		optional(at.child("prefix"), source.Prefix, envName)
		exactlyOne(at, choicesOf(&source)...)
		if source.ConfigMapRef != nil {
			envSourceName(at.child("configMapRef", "name"), source.ConfigMapRef.Name)
		}
		if source.SecretRef != nil {
			envSourceName(at.child("secretRef", "name"), source.SecretRef.Name)
		}
	}
}

func checkEnvSource(at *place, source *corev1.EnvVarSource) {
	exactlyOne(at, choicesOf(source)...)
	// spec.host is an old name of spec.nodeName.
	if ref := source.FieldRef; ref != nil && ref.FieldPath != "spec.host" {
		checkFieldRef(at.child("fieldRef"), ref, "metadata.name", "metadata.namespace", "metadata.uid", "spec.nodeName",
			"spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs")
	}
	if ref := source.ResourceFieldRef; ref != nil {
		checkResourceRef(at.child("resourceFieldRef"), ref)
	}
	if ref := source.ConfigMapKeyRef; ref != nil {
		checkKeyRef(at.child("configMapKeyRef"), ref.Name, ref.Key)
	}
	if ref := source.SecretKeyRef; ref != nil {
		checkKeyRef(at.child("secretKeyRef"), ref.Name, ref.Key)
	}
}

func checkKeyRef(at *place, name, key string) {
	dnsSubdomain(at.child("name"), name)
	configKey(at.child("key"), key)
}

// checkFieldRef allows the given fields of the pod, and any one label or annotation.
func checkFieldRef(at *place, ref *corev1.ObjectFieldSelector, fields ...string) {
	oneOf(at.child("apiVersion"), ref.APIVersion, "", "v1")
	at = at.child("fieldPath")
	opened, closed := strings.CutSuffix(ref.FieldPath, "']")
	parent, key, _ := strings.Cut(opened, "['")
	switch {
	case closed && parent == "metadata.labels":
		qualifiedName(at, key)
	case closed && parent == "metadata.annotations":
		qualifiedName(at, strings.ToLower(key))
	default:
		oneOf(at, ref.FieldPath, append(fields, "metadata.labels['KEY']", "metadata.annotations['KEY']")...)
	}
}

func checkResourceRef(at *place, ref *corev1.ResourceFieldSelector) {
	side, name, _ := strings.Cut(ref.Resource, ".")
	isBytes := name == "memory" || name == "ephemeral-storage" || isHugePages(corev1.ResourceName(name))
	switch {
	case side != "limits" && side != "requests", name != "cpu" && !isBytes:
		at.child("resource").refuse(
			"must be limits. or requests. and then cpu, memory, ephemeral-storage or hugepages-SIZE")
	case ref.Divisor.IsZero():
	case isBytes:
		oneOf(at.child("divisor"), ref.Divisor.String(),
			"1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei")
	default:
		oneOf(at.child("divisor"), ref.Divisor.String(), "1m", "1")
	}
}

func envName(at *place, name string) {
	form(at, name, validation.IsRelaxedEnvVarName(name), math.MaxInt, "be printable ASCII, without '='")
}

// envSourceName is a name that the server, here alone, lets end in '-'.
func envSourceName(at *place, name string) {
	if len(apivalidation.NameIsDNSSubdomain(name, true)) > 0 {
		dnsSubdomain(at, name)
	}
}
