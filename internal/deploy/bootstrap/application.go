package bootstrap

import (
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/helm"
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
		if objects, err := manifest.Parse(file.Data); err == nil && len(objects) == 1 && helm.IsApplication(objects[0].ID) {
			return &application{Object: objects[0], destination: leaf.Application.DestinationNamespace}, nil
		}
	}
	return nil, fmt.Errorf("%s does not render its Application, %s", leaf.ID, leaf.Application.File)
}

// hasCharts relies on the template, which writes a list of sources only for charts.
func (a *application) hasCharts() bool { return manifest.At(a.Fields, "spec", "sources") != nil }

func (a *application) isNamed(tracked string) bool {
	return tracked == a.ID.Name || tracked == a.ID.Namespace+"_"+a.ID.Name
}

func (a *application) enables(option string) bool {
	return slices.Contains(manifest.ListAt(a.Fields, "spec", "syncPolicy", "syncOptions"), manifest.Value(option+"=true"))
}

// enables reports whether a sync option is on for the object, whose own annotation wins over its Application.
func (s *Step) enables(option string) bool {
	own := annotationList(s.object, "argocd.argoproj.io/sync-options")
	return !slices.Contains(own, option+"=false") && (slices.Contains(own, option+"=true") || s.app.enables(option))
}

func annotationList(object manifest.Object, name string) (entries []string) {
	for entry := range strings.SplitSeq(manifest.TextAt(object.Fields, "metadata", "annotations", name), ",") {
		if entry = strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}
