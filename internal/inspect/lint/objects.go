package lint

import (
	"fmt"
	"slices"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/manifest"
)

// object is a manifest and where it comes from.
type object struct {
	manifest.Object
	at        position
	leaf      *render.Leaf
	file      *render.File
	namespace string // in the cluster; empty if that is unknown, or there is none
	// application is the Argo CD Application that deploys it, or nil if the fleet has none for it.
	application *object
	// release is nil unless a chart renders it. Then file holds its Application, and leaf has its cluster's facts.
	release *release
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

func objectsOf(leaf *render.Leaf) (objects []*object, err error) {
	for i := range leaf.Files {
		inFile, err := objectsIn(leaf, &leaf.Files[i])
		if err != nil {
			return nil, err
		}
		for _, o := range inFile {
			o.at.File = i
		}
		objects = append(objects, inFile...)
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

// objectsIn leaves the objects without their Application.
func objectsIn(leaf *render.Leaf, file *render.File) (objects []*object, err error) {
	if len(file.Objects) == 0 {
		return nil, nil
	}
	parsed, err := manifest.Parse(file.Data)
	if err != nil {
		return nil, fmt.Errorf("cannot read the rendered %s: %w", file.Path, err)
	}
	for i, each := range parsed {
		placed, _ := leaf.Place(each.ID)
		objects = append(objects, &object{
			Object: each, at: position{Object: i}, leaf: leaf, file: file, namespace: placed.Namespace,
		})
	}
	return objects, nil
}

func (c *chart) objects() (objects []*object) {
	application := &object{Object: c.application, leaf: &c.owner, file: &c.file}
	leaf := &render.Leaf{ID: c.owner.ID, Facts: c.cluster}
	for i := range c.releases {
		release := &c.releases[i]
		leaf.Application.DestinationNamespace = release.namespace // one for all of an Application's releases
		for _, each := range release.objects {
			placed, _ := leaf.Place(each.ID)
			objects = append(objects, &object{
				Object: each, at: position{InChart: true, Object: len(objects)}, leaf: leaf, file: &c.file,
				namespace: placed.Namespace, application: application, release: release,
			})
		}
	}
	return objects
}
