package bootstrap

import (
	"fmt"
	"slices"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/manifest"
)

// application is the Application that is to adopt a leaf's objects.
type application struct {
	manifest.Object
	destination string
	adopted     bool // Argo CD has the Application, or has marked one of its objects
}

func applicationOf(leaf render.Leaf) (*application, error) {
	for _, file := range leaf.Files {
		if file.Path != leaf.Application.File {
			continue
		}
		objects, err := manifest.Parse(file.Data)
		if err == nil && len(objects) == 1 && argocd.IsApplication(objects[0].ID) {
			return &application{Object: objects[0], destination: leaf.Application.DestinationNamespace}, nil
		}
	}
	return nil, fmt.Errorf("%s does not render its Application, %s", leaf.ID, leaf.Application.File)
}

func (a *application) hasCharts() bool { return argocd.HasSources(a.Object) }

func (a *application) isNamed(tracked string) bool {
	return slices.Contains(argocd.TrackingNames(a.ID), tracked)
}

func (a *application) enables(option string) bool {
	options := manifest.ListAt(a.Fields, "spec", "syncPolicy", "syncOptions")
	return slices.Contains(options, manifest.Value(option+"=true"))
}

// enables reports whether a sync option is on for the object, whose own annotation wins over its Application.
func (s *Step) enables(option string) bool {
	own := argocd.AnnotationList(s.object, argocd.SyncOptionsAnnotation)
	return !slices.Contains(own, option+"=false") && (slices.Contains(own, option+"=true") || s.app.enables(option))
}
