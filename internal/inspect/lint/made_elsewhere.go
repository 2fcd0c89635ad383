package lint

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

const (
	configMapKind = "ConfigMap"
	secretKind    = "Secret"
	claimKind     = "PersistentVolumeClaim"
)

// product is an object that a controller makes.
type product struct {
	kind, name string
	namespace  string // empty for any
	numbered   bool   // name is followed by a pod's ordinal
}

// productsOf lists what controllers make of an object, and whether that is all.
func productsOf(o *object) (products []product, known bool) {
	makes := func(kind string, names ...string) {
		products = append(products, product{kind: kind, name: cmp.Or(names...), namespace: o.namespace})
	}
	annotations := manifest.MapAt(o.Fields, "metadata", "annotations")
	switch o.ID.Kind {
	case "ExternalSecret":
		makes(secretKind, o.text("spec", "target", "name"), o.ID.Name)
	case "ClusterExternalSecret":
		name := cmp.Or(
			o.text("spec", "externalSecretSpec", "target", "name"),
			o.text("spec", "externalSecretName"),
			o.ID.Name,
		)
		products = []product{{kind: secretKind, name: name}}
	case "SealedSecret":
		makes(secretKind, o.ID.Name)
	case "Certificate":
		makes(secretKind, o.text("spec", "secretName"))
	case "SecretProviderClass":
		for _, secret := range manifest.ListAt(o.Fields, "spec", "secretObjects") {
			makes(secretKind, manifest.TextAt(secret, "secretName"))
		}
	case "Bundle": // trust-manager
		products = []product{{kind: configMapKind, name: o.ID.Name}, {kind: secretKind, name: o.ID.Name}}
	case "Ingress":
		if hasKeyWith(annotations, "cert-manager.io/", "kubernetes.io/tls-acme") {
			for _, tls := range manifest.ListAt(o.Fields, "spec", "tls") {
				makes(secretKind, manifest.TextAt(tls, "secretName"))
			}
		}
	case "Service":
		if name := manifest.TextAt(annotations, "service.beta.openshift.io/serving-cert-secret-name"); name != "" {
			makes(secretKind, name)
		}
	case configMapKind, secretKind:
		if hasKeyWith(annotations, "reflector.v1.k8s.emberstack.com/", "replicator.v1.mittwald.de/") {
			products = []product{{kind: o.ID.Kind, name: o.ID.Name}}
		}
	case "StatefulSet":
		for _, template := range manifest.ListAt(o.Fields, "spec", "volumeClaimTemplates") {
			prefix := manifest.TextAt(template, "metadata", "name") + "-" + o.ID.Name + "-"
			products = append(products, product{kind: claimKind, name: prefix, namespace: o.namespace, numbered: true})
		}
	default:
		return nil, kinds.SchemaOf(o.ID.Group, o.ID.Kind).Known() || slices.Contains(passiveKinds, o.ID.Kind)
	}
	return products, true
}

// passiveKinds are common custom resources that make nothing. They bear an app's name, so taking them
// for an operator's would hide the app's mistakes.
var passiveKinds = []string{
	"Application", "AppProject", "ServiceMonitor", "PodMonitor", "PrometheusRule", "HTTPRoute", "GRPCRoute", "Route",
	"IngressRoute", "VirtualService", "DestinationRule", "AuthorizationPolicy", "ScaledObject", "VerticalPodAutoscaler",
	"CiliumNetworkPolicy", "SecretStore", "ClusterSecretStore",
}

func hasKeyWith(fields map[string]manifest.Value, prefixes ...string) bool {
	for key := range fields {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) }) {
			return true
		}
	}
	return false
}

// chartNamespace says where an object installs a Helm chart, if it does.
func chartNamespace(o *object) (namespace string, installs bool) {
	switch o.ID.Kind {
	case "HelmRelease", "HelmChart":
		return cmp.Or(o.text("spec", "targetNamespace"), o.namespace), true
	case "Application":
		sources := []manifest.Value{manifest.At(o.Fields, "spec", "source")}
		sources = append(sources, manifest.ListAt(o.Fields, "spec", "sources")...)
		return o.text("spec", "destination", "namespace"), slices.ContainsFunc(sources, isChart)
	}
	return "", false
}

func isChart(source manifest.Value) bool {
	return manifest.At(source, "helm") != nil || manifest.At(source, "chart") != nil
}

// isOpaque reports whether o's namespace may hold anything at all.
// Charts and Kubernetes itself do not say what they make.
func (c *cluster) isOpaque(o *object) bool {
	return strings.HasPrefix(o.namespace, "kube-") || slices.ContainsFunc(c.charts, o.mayShareNamespace)
}

// operatorMayMake goes by convention: operators name what they make after their resource, or as it tells them to.
func (c *cluster) operatorMayMake(o *object, name string) bool {
	return slices.ContainsFunc(c.operated, func(resource *object) bool {
		return o.mayShareNamespace(resource.namespace) &&
			(resource.ID.Name != "" && strings.Contains(name, resource.ID.Name) || mentions(resource.Fields["spec"], name))
	})
}

var ordinal = regexp.MustCompile(`^\d+$`)

// injectedConfigMaps are put into every namespace by Kubernetes, OpenShift or Istio.
var injectedConfigMaps = []string{"kube-root-ca.crt", "openshift-service-ca.crt", "istio-ca-root-cert"}

// madeElsewhere reports whether something other than a leaf may put an object into o's namespace.
func (c *cluster) madeElsewhere(o *object, kind, name string) bool {
	if kind == configMapKind && slices.Contains(injectedConfigMaps, name) {
		return true
	}
	return c.isOpaque(o) || c.declaresExternal(o, kind, name) || c.operatorMayMake(o, name) ||
		slices.ContainsFunc(c.made, func(p product) bool {
			rest, begins := strings.CutPrefix(name, p.name)
			if p.kind != kind || !o.mayShareNamespace(p.namespace) || !begins {
				return false
			}
			if p.numbered {
				return ordinal.MatchString(rest)
			}
			return rest == ""
		})
}

// declaresExternal reports whether the layers of o's leaf say that an object beside it is made elsewhere.
func (c *cluster) declaresExternal(o *object, kind, name string) bool {
	matches := func(pattern, text string) bool {
		matched, _ := path.Match(pattern, text) // checked when it was read
		return matched
	}
	return slices.ContainsFunc(c.input.external[o.leaf.ID], func(e external) bool {
		return e.kind == kind && matches(e.name, name) && (o.namespace == "" || matches(e.namespace, o.namespace))
	})
}
