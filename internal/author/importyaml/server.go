package importyaml

import (
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/author/importyaml/factor"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

type fields = map[string]manifest.Value

var (
	// serverOnly is the metadata that an object has only if it was read from a cluster.
	serverOnly = []string{"uid", "resourceVersion", "creationTimestamp", "managedFields"}

	serverMetadata = []string{
		"uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp",
		"deletionGracePeriodSeconds", "managedFields", "selfLink",
	}
	serverAnnotations = []string{
		argocd.LastAppliedAnnotation, "deployment.kubernetes.io/revision", "deprecated.daemonset.template.generation",
	}
	templatePaths = []string{"spec.template", "spec.jobTemplate", "spec.jobTemplate.spec.template"}
)

// isFromServer reports whether an object was read from a cluster.
func isFromServer(object manifest.Object) bool {
	return slices.ContainsFunc(serverOnly, func(key string) bool {
		return manifest.At(object.Fields, "metadata", key) != nil
	})
}

// dropServerFields removes what a cluster sets, and names it.
func dropServerFields(object manifest.Object) (dropped []string) {
	if factor.IsEncrypted(object) {
		return nil // any change would break its MAC
	}
	drop := func(path ...string) {
		parent, _ := manifest.At(object.Fields, path[:len(path)-1]...).(fields)
		key := path[len(path)-1]
		if _, has := parent[key]; has {
			delete(parent, key)
			dropped = append(dropped, key)
		}
	}
	_, builtIn := kinds.ClusterScoped(object.ID.Group, object.ID.Kind)
	// A custom kind may keep its author's data under status.
	if builtIn || isFromServer(object) {
		drop("status")
	}
	for _, key := range serverMetadata {
		drop("metadata", key)
	}
	before := len(dropped)
	for _, key := range serverAnnotations {
		drop("metadata", "annotations", key)
	}
	metadata, _ := object.Fields["metadata"].(fields)
	if len(dropped) > before && manifest.Equal(metadata["annotations"], fields{}) {
		delete(metadata, "annotations")
	}
	// Go programs print an unset time as null, in every template's metadata too.
	if builtIn {
		for _, template := range templatePaths {
			path := strings.Split(template+".metadata.creationTimestamp", ".")
			if manifest.At(object.Fields, path...) == nil {
				drop(path...)
			}
		}
	}
	return dropped
}

// dropTally counts the objects that lost fields, and remembers which fields.
type dropTally struct {
	objects int
	names   map[string]bool
}

func (t *dropTally) add(dropped []string) {
	t.objects++
	if t.names == nil {
		t.names = map[string]bool{}
	}
	for _, name := range dropped {
		t.names[name] = true
	}
}

func (t *dropTally) warnings() problem.List {
	if t.objects == 0 {
		return nil
	}
	return problem.List{problem.In("", "dropped what a cluster sets from %s: %s",
		problem.Count(t.objects, "object", "objects"), strings.Join(slices.Sorted(maps.Keys(t.names)), ", "))}
}
