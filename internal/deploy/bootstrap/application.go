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
	argocd.Application
	adopted bool // Argo CD has the Application, or has marked one of its objects
}

func applicationOf(leaf render.Leaf) (*application, error) {
	for _, file := range leaf.Files {
		if file.Path != leaf.Application.File {
			continue
		}
		objects, err := manifest.Parse(file.Data)
		if err == nil && len(objects) == 1 && argocd.IsApplication(objects[0].ID) {
			return &application{Application: argocd.ReadApplication(objects[0])}, nil
		}
	}
	return nil, fmt.Errorf("%s does not render its Application, %s", leaf.ID, leaf.Application.File)
}

func (a *application) hasCharts() bool { return argocd.HasSources(a.Object) }

func (a *application) isNamed(tracked string) bool {
	return slices.Contains(argocd.TrackingNames(a.ID), tracked)
}

// asks reports whether the object or its Application has a sync option.
func (s *Step) asks(option string) bool {
	return s.app.HasOption(option) ||
		slices.Contains(argocd.AnnotationList(s.object, argocd.SyncOptionsAnnotation), option)
}
