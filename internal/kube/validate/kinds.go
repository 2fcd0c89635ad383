package validate

import (
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	networkingv1 "k8s.io/api/networking/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	storagev1 "k8s.io/api/storage/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// otherKinds are the kinds that hold no pod. One without rules has only its types and metadata checked.
var otherKinds = map[string]kind{
	"v1 ConfigMap":             judged(dnsSubdomain, configMap),
	"v1 Endpoints":             judged[corev1.Endpoints](dnsSubdomain, nil), //nolint:staticcheck // still served
	"v1 LimitRange":            judged[corev1.LimitRange](limitRangeName, nil),
	"v1 Namespace":             judged(dnsLabel, namespace),
	"v1 PersistentVolume":      judged[corev1.PersistentVolume](dnsSubdomain, nil),
	"v1 PersistentVolumeClaim": judged(dnsSubdomain, persistentVolumeClaim),
	"v1 ResourceQuota":         judged[corev1.ResourceQuota](dnsSubdomain, nil),
	"v1 Secret":                judged(dnsSubdomain, secret),
	"v1 Service":               judged(serviceName, service),
	"v1 ServiceAccount":        judged[corev1.ServiceAccount](dnsSubdomain, nil),

	"autoscaling/v1 HorizontalPodAutoscaler": judged(dnsSubdomain, autoscalerV1),
	"autoscaling/v2 HorizontalPodAutoscaler": judged(dnsSubdomain, autoscaler),
	"policy/v1 PodDisruptionBudget":          judged(pathSegment, disruptionBudget).withBareFinalizers(),

	"networking.k8s.io/v1 Ingress":       judged(dnsSubdomain, ingress),
	"networking.k8s.io/v1 IngressClass":  judged[networkingv1.IngressClass](dnsSubdomain, nil),
	"networking.k8s.io/v1 NetworkPolicy": judged(dnsSubdomain, networkPolicy),
	"discovery.k8s.io/v1 EndpointSlice":  judged[discoveryv1.EndpointSlice](dnsSubdomain, nil),

	"rbac.authorization.k8s.io/v1 ClusterRole":        judged(pathSegment, clusterRole),
	"rbac.authorization.k8s.io/v1 ClusterRoleBinding": judged(pathSegment, clusterRoleBinding),
	"rbac.authorization.k8s.io/v1 Role":               judged(pathSegment, role),
	"rbac.authorization.k8s.io/v1 RoleBinding":        judged(pathSegment, roleBinding),

	"storage.k8s.io/v1 CSIDriver":             judged[storagev1.CSIDriver](dnsSubdomain, nil),
	"storage.k8s.io/v1 StorageClass":          judged[storagev1.StorageClass](dnsSubdomain, nil),
	"storage.k8s.io/v1 VolumeAttributesClass": judged[storagev1.VolumeAttributesClass](dnsSubdomain, nil),

	"coordination.k8s.io/v1 Lease":       judged[coordinationv1.Lease](dnsSubdomain, nil).withBareFinalizers(),
	"node.k8s.io/v1 RuntimeClass":        judged[nodev1.RuntimeClass](dnsSubdomain, nil).withBareFinalizers(),
	"scheduling.k8s.io/v1 PriorityClass": judged[schedulingv1.PriorityClass](priorityClassName, nil),

	flowControl + "FlowSchema":                 judged[flowcontrolv1.FlowSchema](dnsSubdomain, nil),
	flowControl + "PriorityLevelConfiguration": judged[flowcontrolv1.PriorityLevelConfiguration](dnsSubdomain, nil),

	admission + "MutatingWebhookConfiguration":     admissionKind[admissionv1.MutatingWebhookConfiguration](),
	admission + "ValidatingWebhookConfiguration":   admissionKind[admissionv1.ValidatingWebhookConfiguration](),
	admission + "ValidatingAdmissionPolicy":        admissionKind[admissionv1.ValidatingAdmissionPolicy](),
	admission + "ValidatingAdmissionPolicyBinding": admissionKind[admissionv1.ValidatingAdmissionPolicyBinding](),

	"apiextensions.k8s.io/v1 CustomResourceDefinition": judged(dnsSubdomain, definitionName).withBareFinalizers(),
	"apiregistration.k8s.io/v1 APIService":             judged(pathSegment, apiServiceName).withBareFinalizers(),
}

const (
	admission   = "admissionregistration.k8s.io/v1 "
	flowControl = "flowcontrol.apiserver.k8s.io/v1 "
)

func admissionKind[T any, P objectOf[T]]() kind {
	return judged[T, P](dnsSubdomain, nil).withBareFinalizers()
}

func namespace(root *place, namespace *corev1.Namespace) {
	at := root.child("spec", "finalizers")
	names := make([]string, len(namespace.Spec.Finalizers))
	for i, name := range namespace.Spec.Finalizers {
		names[i] = string(name)
		qualifiedName(at.index(i), names[i])
	}
	prefixedFinalizers(at, names)
}

// limitRangeName may be missing: the server makes one up.
func limitRangeName(at *place, name string) { optional(at, name, dnsSubdomain) }

func priorityClassName(at *place, name string) {
	dnsSubdomain(at, name)
	if strings.HasPrefix(name, "system-") && name != "system-node-critical" && name != "system-cluster-critical" {
		at.refuse("cannot begin with system-, which Kubernetes keeps for its own classes")
	}
}

func definitionName(root *place, definition *apiextensionsv1.CustomResourceDefinition) {
	if want := definition.Spec.Names.Plural + "." + definition.Spec.Group; definition.Name != want {
		root.child("metadata", "name").conflict(root.child("spec", "names", "plural"),
			"must be %s: the plural, a dot and the group", quote(want))
	}
}

// apiService has the fields of an APIService, whose own type lives in a module that nothing else needs.
type apiService struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		Service *struct {
			Namespace string `json:"namespace"`
			Name      string `json:"name"`
			Port      int32  `json:"port"`
		} `json:"service"`
		Group                 string `json:"group"`
		Version               string `json:"version"`
		InsecureSkipTLSVerify bool   `json:"insecureSkipTLSVerify"`
		CABundle              []byte `json:"caBundle"`
		GroupPriorityMinimum  int32  `json:"groupPriorityMinimum"`
		VersionPriority       int32  `json:"versionPriority"`
	} `json:"spec"`
	Status struct {
		Conditions []metav1.Condition `json:"conditions"`
	} `json:"status"`
}

func apiServiceName(root *place, service *apiService) {
	if want := service.Spec.Version + "." + service.Spec.Group; service.Name != want {
		root.child("metadata", "name").conflict(root.child("spec", "version"),
			"must be %s: the version, a dot and the group", quote(want))
	}
}
