package lint

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/fleet"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/helm"
	"fleetgen/internal/kube/manifest"
)

// object is a manifest and where it comes from.
type object struct {
	manifest.Object
	leaf      *render.Leaf
	file      *render.File
	namespace string // in the cluster; empty if that is unknown, or there is none
	// application is the Argo CD Application that deploys it, or nil if the fleet has none for it.
	application *object
	// release is nil unless a chart renders it. Then file holds its Application, and leaf has its cluster's facts.
	release *helm.Release
	// origin is set for an object of upstream, once it has a flaw to trace.
	origin *upstreamOrigin
}

// isLeafApplication is true of the Application that the template makes. That goes to Argo CD's cluster, not the leaf's.
func (o *object) isLeafApplication() bool {
	return o.release == nil && o.file.Path == o.leaf.Application.File
}

// String leaves out the namespace, which would make one cause look different in every env.
func (o *object) String() string { return o.ID.Kind + "/" + o.ID.Name }

func (o *object) is(group, kind string) bool { return o.ID.Group == group && o.ID.Kind == kind }

func (o *object) text(keys ...string) string { return manifest.TextAt(o.Fields, keys...) }

// mayShareNamespace gives the benefit of the doubt where a namespace is unknown.
func (o *object) mayShareNamespace(namespace string) bool {
	return o.namespace == namespace || o.namespace == "" || namespace == ""
}

func parseObjects(ctx context.Context, leaves []render.Leaf) ([][]*object, error) {
	objects := make([][]*object, len(leaves))
	err := parallel.Each(ctx, len(leaves), runtime.GOMAXPROCS(0), func(i int) (err error) {
		objects[i], err = objectsOf(&leaves[i])
		return err
	})
	return objects, err
}

func objectsOf(leaf *render.Leaf) (objects []*object, err error) {
	for i, file := range leaf.Files {
		if len(file.Objects) == 0 {
			continue
		}
		parsed, err := manifest.Parse(file.Data)
		if err != nil {
			return nil, fmt.Errorf("cannot read the rendered %s: %w", file.Path, err)
		}
		for _, each := range parsed {
			placed, _ := leaf.Place(each.ID)
			objects = append(objects, &object{Object: each, leaf: leaf, file: &leaf.Files[i], namespace: placed.Namespace})
		}
	}
	if own := slices.IndexFunc(objects, (*object).isLeafApplication); own >= 0 {
		for _, o := range objects {
			if !o.isLeafApplication() {
				o.application = objects[own]
			}
		}
	}
	return objects, nil
}

func chartObjects(installation *fleet.Installation) (objects []*object) {
	application := &object{Object: installation.Object, leaf: installation.Owner, file: installation.File}
	leaf := &render.Leaf{ID: installation.Owner.ID, Facts: installation.Cluster}
	for i := range installation.Releases {
		release := &installation.Releases[i]
		leaf.Application.DestinationNamespace = release.Namespace // one for all of an Application's releases
		for _, each := range release.Objects {
			placed, _ := leaf.Place(each.ID)
			objects = append(objects, &object{
				Object: each, leaf: leaf, file: installation.File, namespace: placed.Namespace,
				application: application, release: release,
			})
		}
	}
	return objects
}
