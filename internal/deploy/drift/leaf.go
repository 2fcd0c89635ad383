package drift

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/argocd/ignore"
	"fleetgen/internal/kube/manifest"
)

// leaf is the objects that one leaf puts into one cluster.
type leaf struct {
	tree.ID
	objects     []inFile
	application *inFile // its own, if it has one; not among objects
	inCluster   bool    // the Application lives in the cluster that it deploys to
	namespace   string  // for objects that name none
	output      output
	ignored     []ignore.Rule
	partial     bool // it has charts whose objects are not among objects
	unnamed     int  // objects left out because the server makes up their names
}

// inFile is a rendered object, and its file within the output directory.
type inFile struct {
	manifest.Object
	File string
}

// leafOf gathers a rendered leaf's objects, and those of its charts unless charts is nil.
func leafOf(ctx context.Context, rendered render.Leaf, charts *helm.Renderer) (leaf, error) {
	leaf := leaf{
		ID:        rendered.ID,
		namespace: rendered.Application.DestinationNamespace,
		inCluster: rendered.Application.InCluster && rendered.Application.Instance == "",
		output:    output{rendered.Application.RepoURL, rendered.Application.Path},
	}
	for _, file := range rendered.Files {
		if len(file.Objects) == 0 {
			continue
		}
		objects, err := manifest.Parse(file.Data)
		if err != nil {
			return leaf, fmt.Errorf("cannot read %s: %w", file.Path, err)
		}
		if file.Path == rendered.Application.File {
			leaf.application = &inFile{objects[0], file.Path}
		} else {
			leaf.add(objects, file.Path)
		}
	}
	if leaf.application == nil {
		return leaf, nil
	}
	var spec struct {
		IgnoreDifferences []ignore.Rule
		Sources           []json.RawMessage // the template writes `source` for a leaf without charts
	}
	data, err := json.Marshal(leaf.application.Fields["spec"])
	if err == nil {
		err = json.Unmarshal(data, &spec)
	}
	if err != nil {
		return leaf, fmt.Errorf("cannot read %s: %w", leaf.application.File, err)
	}
	leaf.ignored = spec.IgnoreDifferences
	leaf.partial = len(spec.Sources) > 0 && charts == nil
	if len(spec.Sources) == 0 || charts == nil {
		return leaf, nil
	}
	releases, err := charts.Render(ctx, helm.Application{Object: leaf.application.Object, Leaf: leaf.String()})
	for _, release := range releases {
		leaf.add(release.Objects, fmt.Sprintf("_helm/%s/%s/%s.yaml", leaf, leaf.application.ID.Name, release.Name))
	}
	return leaf, err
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
func (l *leaf) ofApplication() leaf { return leaf{ID: l.ID, objects: []inFile{*l.application}} }

// isApplication reports whether a tracking mark names the leaf's Application.
func (l *leaf) isApplication(tracked string) bool {
	return l.application != nil && slices.Contains(argocd.TrackingNames(l.application.ID), tracked)
}
