package lint

import (
	"iter"
	"maps"

	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/policy"
	"fleetgen/internal/kube/validate/custom"
)

func (o *object) sharesClusterWith(other *object) bool {
	return render.CertainlyMeet(o.leaf, other.leaf, true)
}

// placed is an object with the namespace that it ends up in and, if it is a custom one, with its CRD's defaults.
func (c *cluster) placed(o *object) (manifest.Object, *custom.Definition) {
	placed := o.Object
	placed.ID.Namespace = o.namespace
	if _, builtIn := kinds.ClusterScoped(o.ID.Group, o.ID.Kind); builtIn {
		return placed, nil
	}
	defaulted, definition := c.admitted(o)
	if definition != nil {
		placed.Fields = defaulted
	}
	return placed, definition
}

// seenFrom is what is sure to be in an object's cluster.
func (c *cluster) seenFrom(o *object) policy.Cluster {
	return func(group, kind string) iter.Seq[manifest.Object] {
		return func(yield func(manifest.Object) bool) {
			for _, other := range c.byKind[kind] {
				if other.ID.Group != group || !o.sharesClusterWith(other) {
					continue
				}
				if placed, _ := c.placed(other); !yield(placed) {
					return
				}
			}
			if group != "" || kind != "Namespace" {
				return
			}
			for _, app := range c.managing {
				if namespace, made := managedNamespace(app); made && o.sharesClusterWith(app) && !yield(namespace) {
					return
				}
			}
		}
	}
}

// managedNamespace is the Namespace that Argo CD makes for a leaf, if the leaf says what metadata it gets.
func managedNamespace(app *object) (manifest.Object, bool) {
	given := manifest.MapAt(app.Fields, "spec", "syncPolicy", "managedNamespaceMetadata")
	if app.ID.Kind != "Application" || given == nil || !app.isLeafApplication() ||
		!argocd.HasSyncOption(app.Object, manifest.Object{}, "CreateNamespace=true") {
		return manifest.Object{}, false
	}
	metadata := maps.Clone(given)
	metadata["name"] = app.leaf.Application.DestinationNamespace
	return manifest.ObjectOf(map[string]manifest.Value{"apiVersion": "v1", "kind": "Namespace", "metadata": metadata})
}
