package drift

import (
	"encoding/base64"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/argocd/ignore"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

// bookkeeping is what servers and appliers note about an object, and git has no say in.
var bookkeeping = bookkeepingPaths()

func bookkeepingPaths() []fieldpath.Path {
	paths := []fieldpath.Path{
		keys("status"),
		keys("spec", "template", "metadata", "annotations", "kubectl.kubernetes.io/restartedAt"),
	}
	for _, name := range []string{
		"managedFields", "resourceVersion", "generation", "uid", "creationTimestamp", "selfLink",
	} {
		paths = append(paths, keys("metadata", name))
	}
	for _, name := range []string{
		argocd.LastAppliedAnnotation, argocd.TrackingAnnotation,
		argocd.InstallationAnnotation, argocd.RefreshAnnotation, argocd.BootstrapAnnotation,
		"deprecated.daemonset.template.generation", "kubernetes.io/change-cause",
		"meta.helm.sh/release-name", "meta.helm.sh/release-namespace",
	} {
		paths = append(paths, keys("metadata", "annotations", name))
	}
	return paths
}

// toSend is a rendered object as it is sent: in its namespace, and without what the cluster fills in.
func toSend(it subject) client.Fields {
	unsent := append([]fieldpath.Path{keys("metadata", "namespace")}, bookkeeping...)
	id := it.ref.ID()
	if id.Group == "rbac.authorization.k8s.io" && id.Kind == "ClusterRole" && it.Fields["aggregationRule"] != nil {
		unsent = append(unsent, keys("rules"))
	}
	for _, bundle := range caBundles(id, it.Fields) {
		if bundle.Value == nil || bundle.Value == "" || bundle.Value == "Cg==" { // a newline, the customary placeholder
			unsent = append(unsent, bundle.Path)
		}
	}
	desired := without(it.Fields, unsent)
	if it.ref.Namespaced {
		desired = overlay(desired, client.Fields{"metadata": client.Fields{"namespace": id.Namespace}})
	}
	if plain, has := desired["stringData"].(client.Fields); has && isSecret(id) {
		data := client.Fields{}
		for key, value := range plain {
			text, isText := value.(string)
			if !isText && value != nil {
				return desired // for the server to reject
			}
			data[key] = base64.StdEncoding.EncodeToString([]byte(text))
		}
		desired = overlay(without(desired, []fieldpath.Path{keys("stringData")}), client.Fields{"data": data})
	}
	return desired
}

// caBundles finds the certificates that an injector keeps up to date.
func caBundles(id manifest.ID, object client.Fields) []fieldpath.Found {
	var path fieldpath.Path
	switch id.Group {
	case "admissionregistration.k8s.io":
		path = append(keys("webhooks").Child(fieldpath.Step{Kind: fieldpath.Every}), keys("clientConfig", "caBundle")...)
	case "apiextensions.k8s.io":
		path = keys("spec", "conversion", "webhook", "clientConfig", "caBundle")
	case "apiregistration.k8s.io":
		path = keys("spec", "caBundle")
	default:
		return nil
	}
	found, _ := path.Lookup(object)
	return found
}

// guessResource stands in for a kind that the cluster does not serve.
func guessResource(id manifest.ID) client.Resource {
	clusterScoped, _ := kinds.ClusterScoped(id.Group, id.Kind)
	return client.Resource{Group: id.Group, Kind: id.Kind, Namespaced: !clusterScoped}
}

func isSecret(id manifest.ID) bool { return id.Group == "" && id.Kind == "Secret" }

func metadata(object client.Fields, key string) manifest.Value {
	return manifest.At(object, "metadata", key)
}

func keys(names ...string) (path fieldpath.Path) {
	for _, name := range names {
		path = append(path, fieldpath.Step{Key: name})
	}
	return path
}

func without(object client.Fields, paths []fieldpath.Path) client.Fields {
	rest, _ := ignore.Strip(object, paths)
	fields, _ := rest.(client.Fields)
	return fields
}
