package diff

import (
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

func groupKind(id manifest.ID) string { return id.Group + "/" + id.Kind }

const application = argocd.Group + "/" + argocd.ApplicationKind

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
		if argocd.HasFinalizer(object) {
			return []Danger{{"removed-application", "uninstalls its workloads"}},
				"it has Argo CD's resources finalizer, so its workloads are deleted with it"
		}
		return nil, "its workloads keep running, unmanaged"
	}
	return nil, ""
}

// abandonsWorkloads reports whether removing all of an owner's objects leaves them in the cluster,
// because the Application that would prune them goes too.
func abandonsWorkloads(objects []located) (abandons bool) {
	for _, object := range objects {
		if argocd.IsApplication(object.ID) {
			if argocd.HasFinalizer(object.Object) {
				return false
			}
			abandons = true
		}
	}
	return abandons
}
