package diff

import (
	"slices"

	"fleetgen/internal/kube/manifest"
)

func groupKind(id manifest.ID) string { return id.Group + "/" + id.Kind }

const application = "argoproj.io/Application"

// removal says what is lost with an object.
func removal(object manifest.Object) (dangers []Danger, note string) {
	switch groupKind(object.ID) {
	case "/Namespace":
		return []Danger{{"removed-namespace", "deletes everything in the namespace"}}, ""
	case "/PersistentVolumeClaim":
		return []Danger{{"removed-volume-claim", "may delete the volume's data"}}, ""
	case "/PersistentVolume":
		return []Danger{{"removed-volume", "may delete the volume's data"}}, ""
	case "apiextensions.k8s.io/CustomResourceDefinition":
		return []Danger{{"removed-crd", "deletes every object of its kind"}}, ""
	case application:
		if cascades(object) {
			return []Danger{{"removed-application", "uninstalls its workloads"}},
				"it has Argo CD's resources finalizer, so its workloads are deleted with it"
		}
		return nil, "its workloads keep running, unmanaged"
	}
	return nil, ""
}

func cascades(app manifest.Object) bool {
	const finalizer = "resources-finalizer.argocd.argoproj.io"
	finalizers := manifest.ListAt(app.Fields, "metadata", "finalizers")
	return slices.ContainsFunc(finalizers, func(name manifest.Value) bool {
		return name == finalizer || name == finalizer+"/foreground" || name == finalizer+"/background"
	})
}

// abandonsWorkloads reports whether removing all of an owner's objects leaves them in the cluster,
// because the Application that would prune them goes too.
func abandonsWorkloads(objects []located) (abandons bool) {
	for _, object := range objects {
		if groupKind(object.ID) == application {
			if cascades(object.Object) {
				return false
			}
			abandons = true
		}
	}
	return abandons
}
