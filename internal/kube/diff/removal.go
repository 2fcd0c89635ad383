package diff

import (
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

func groupKind(id manifest.ID) string { return id.Group + "/" + id.Kind }

const application = argocd.Group + "/" + argocd.ApplicationKind

const (
	cascadeNote = "it has Argo CD's resources finalizer, so its workloads are deleted with it"
	keptNote    = "its workloads keep running, unmanaged"
)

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
			return []Danger{{"removed-application", "uninstalls its workloads"}}, cascadeNote
		}
		return nil, keptNote
	}
	return nil, ""
}
