package argocd

import (
	"cmp"
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// Finalizer makes the deletion of an Application delete all that it has deployed.
const Finalizer = "resources-finalizer.argocd.argoproj.io"

// Application is what an Application says of where and how it syncs. The zero value syncs by hand, with the defaults.
type Application struct {
	manifest.Object
	Destination Destination
	// Prune, SelfHeal and AllowEmpty are false unless it is Automated.
	Automated, Prune, SelfHeal, AllowEmpty bool
	// Cascades means that it has [Finalizer].
	Cascades    bool
	SyncOptions []string
}

// Destination is where an Application deploys to. It has a Name or a Server.
type Destination struct{ Name, Server, Namespace string }

// Cluster is the name or the server, as it is written.
func (d Destination) Cluster() string { return cmp.Or(d.Server, d.Name) }

// InCluster reports whether it is the cluster that Argo CD runs in.
func (d Destination) InCluster() bool {
	return d.Name == InClusterName || strings.TrimSuffix(d.Server, "/") == InClusterServer
}

// ReadApplication reads an object of which [IsApplication] holds. A field of the wrong type counts as absent.
func ReadApplication(object manifest.Object) Application {
	destination := manifest.At(object.Fields, "spec", "destination")
	policy := manifest.At(object.Fields, "spec", "syncPolicy")
	automated := manifest.MapAt(policy, "automated")
	isAutomated := automated != nil && automated["enabled"] != false
	application := Application{
		Object: object,
		Destination: Destination{
			Name:      manifest.TextAt(destination, "name"),
			Server:    manifest.TextAt(destination, "server"),
			Namespace: manifest.TextAt(destination, "namespace"),
		},
		Automated:  isAutomated,
		Prune:      isAutomated && automated["prune"] == true,
		SelfHeal:   isAutomated && automated["selfHeal"] == true,
		AllowEmpty: isAutomated && automated["allowEmpty"] == true,
		Cascades:   HasFinalizer(object),
	}
	for _, option := range manifest.ListAt(policy, "syncOptions") {
		if text, isText := option.(string); isText {
			application.SyncOptions = append(application.SyncOptions, text)
		}
	}
	return application
}

// HasOption reports whether the Application itself has a sync option, such as "CreateNamespace=true".
func (a Application) HasOption(option string) bool { return slices.Contains(a.SyncOptions, option) }

// IsApplication reports whether id is that of an Argo CD Application.
func IsApplication(id manifest.ID) bool { return id.Group == Group && id.Kind == ApplicationKind }

// HasFinalizer reports whether an Application has [Finalizer], in any of its forms.
func HasFinalizer(application manifest.Object) bool {
	finalizers := manifest.ListAt(application.Fields, "metadata", "finalizers")
	return slices.ContainsFunc(finalizers, func(name manifest.Value) bool {
		return name == Finalizer || name == Finalizer+"/foreground" || name == Finalizer+"/background"
	})
}

// HasSources reports whether an Application has a list of sources. The template writes one only for charts.
func HasSources(application manifest.Object) bool {
	return manifest.At(application.Fields, "spec", "sources") != nil
}
