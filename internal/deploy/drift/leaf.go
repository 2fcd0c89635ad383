package drift

import (
	"fmt"
	"slices"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/argocd/ignore"
	"fleetgen/internal/kube/manifest"
)

// leaf is the objects that one leaf puts into one cluster.
type leaf struct {
	tree.ID
	address     address
	objects     []inFile
	application *inFile            // its own, if it has one; not among objects
	settings    argocd.Application // of that Application, else the defaults
	instance    string             // of Argo CD, that holds the Application
	inCluster   bool               // the Application lives in the cluster that it deploys to
	output      output
	ignored     []ignore.Rule
	partial     bool // it has charts whose objects are not among objects
	standsIn    bool // it is only the Application of the leaf with its ID
	unnamed     int  // objects left out because the server makes up their names
}

// inFile is a rendered object, and its file within the output directory.
type inFile struct {
	manifest.Object
	File string
}

// leafOf gathers a rendered leaf's objects, without those of its charts.
func leafOf(rendered render.Leaf) (leaf, error) {
	leaf := leaf{
		ID:      rendered.ID,
		address: address{rendered.ClusterName, rendered.Context},
		output:  output{rendered.Application.RepoURL, rendered.Application.Path},
	}
	for _, file := range rendered.Files {
		if len(file.Objects) == 0 {
			continue
		}
		objects, err := manifest.Parse(file.Data)
		if err == nil && file.Path == rendered.Application.File {
			leaf.application = &inFile{objects[0], file.Path}
			leaf.settings = argocd.ReadApplication(objects[0])
			leaf.ignored, err = ignore.RulesOf(objects[0])
		} else {
			leaf.add(objects, file.Path)
		}
		if err != nil {
			return leaf, fmt.Errorf("cannot read %s: %w", file.Path, err)
		}
	}
	leaf.instance = rendered.Application.Instance
	leaf.inCluster = rendered.Application.InCluster && leaf.instance == ""
	leaf.partial = argocd.HasSources(leaf.settings.Object)
	return leaf, nil
}

func (l *leaf) add(objects []manifest.Object, file string) {
	for _, object := range objects {
		switch {
		case argocd.IsHook(object):
		case object.ID.Name == "":
			l.unnamed++
		default:
			l.objects = append(l.objects, inFile{object, file})
		}
	}
}

// ofApplication is the leaf as Argo CD's cluster sees it.
func (l *leaf) ofApplication() leaf {
	return leaf{ID: l.ID, objects: []inFile{*l.application}, standsIn: true}
}

// isApplication reports whether a tracking mark names the leaf's Application.
func (l *leaf) isApplication(tracked string) bool {
	return l.application != nil && slices.Contains(argocd.TrackingNames(l.application.ID), tracked)
}
