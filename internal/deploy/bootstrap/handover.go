package bootstrap

import (
	"encoding/json"
	"maps"
	"slices"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/manifest"
)

const (
	// annotationRoom is the server's limit on an object's annotations, less room for Argo CD's mark.
	annotationRoom = 256<<10 - 2<<10
)

// applyOptions uses Argo CD's own field manager. A field that another manager shared would
// survive its removal from git, and Argo CD forces its applies too.
func applyOptions(dryRun bool) client.ApplyOptions {
	return client.ApplyOptions{Manager: argocd.FieldManager, Force: true, DryRun: dryRun}
}

// body is what to apply. A client-side sync, Argo CD's default, removes only the fields that the
// last-applied annotation lists, so that is written as Argo CD would. fits is false if it is too large.
func (s *Step) body() (body client.Fields, fits bool) {
	body = withMetadata(s.object.Fields, func(metadata client.Fields) {
		delete(metadata, "namespace")
		if s.Ref.Namespaced {
			metadata["namespace"] = s.Ref.Namespace
		}
	})
	// Argo CD knows nothing of an object that leaves git before its first sync. drift finds it by this mark.
	if s.Leaf != "" && !s.implied && !argocd.IsCRD(s.object.ID) && !argocd.IsHook(s.object) {
		body = withAnnotation(body, argocd.BootstrapAnnotation, s.app.ID.Name)
	}
	if s.implied || s.app.ApplyOf(s.object, manifest.Object{}).Method != argocd.ClientSideApply {
		return body, true
	}
	record, _ := json.Marshal(withAnnotation(body, argocd.LastAppliedAnnotation, nil)) // it was decoded from JSON
	recorded := withAnnotation(body, argocd.LastAppliedAnnotation, string(record)+"\n")
	size := 0
	annotations, _ := manifest.At(recorded, "metadata", "annotations").(client.Fields)
	for key := range annotations {
		size += len(key) + len(manifest.TextAt(annotations, key))
	}
	if size > annotationRoom {
		return body, false
	}
	return recorded, true
}

func withMetadata(object client.Fields, edit func(metadata client.Fields)) client.Fields {
	metadata := copyAt(object, "metadata")
	edit(metadata)
	object = maps.Clone(object)
	object["metadata"] = metadata
	return object
}

// withAnnotation removes the annotation if value is nil.
func withAnnotation(object client.Fields, name string, value manifest.Value) client.Fields {
	return withMetadata(object, func(metadata client.Fields) {
		annotations := copyAt(metadata, "annotations")
		delete(annotations, name)
		if value != nil {
			annotations[name] = value
		}
		metadata["annotations"] = annotations
	})
}

func copyAt(fields client.Fields, key string) client.Fields {
	copied := client.Fields{}
	original, _ := fields[key].(client.Fields)
	maps.Copy(copied, original)
	return copied
}

// trackedBy reports whether the live object itself shows that Argo CD has taken it,
// and for which Application if it says.
func (s *Step) trackedBy() (application string, tracked bool) {
	wrote := func(manager, operation string) bool {
		entries := manifest.ListAt(s.live, "metadata", "managedFields")
		return slices.ContainsFunc(entries, func(entry manifest.Value) bool {
			return manifest.TextAt(entry, "manager") == manager && manifest.TextAt(entry, "operation") == operation
		})
	}
	// Bootstrap only ever applies.
	clientSide := wrote(argocd.FieldManager, "Update") ||
		wrote(argocd.ReplaceManager, "Update") && !argocd.IsApplication(s.object.ID)
	applied := wrote(argocd.FieldManager, "Apply")
	mark, marked := argocd.TrackingOf(s.Ref.ID(), s.live)
	if marked && mark.ByLabel { // charts set this label too
		rendered := manifest.TextAt(s.object.Fields, "metadata", "labels", argocd.TrackingLabel)
		marked = mark.Application != rendered && (clientSide || applied || s.app.isNamed(mark.Application))
	}
	if marked {
		return mark.Application, true
	}
	labels := argocd.InstanceLabels(manifest.Object{ID: s.Ref.ID(), Fields: s.live}, s.object, s.app.ID)
	return "", clientSide || applied && len(labels) > 0
}

// hidesTracking reports whether the object would look the same after a server-side sync.
func (s *Step) hidesTracking() bool {
	return argocd.IsCRD(s.object.ID) || s.app.isNamed(manifest.TextAt(s.live, "metadata", "labels", argocd.TrackingLabel))
}

// whyLeave is empty unless the live object is not bootstrap's to change.
func (s *Step) whyLeave() string {
	application, tracked := s.trackedBy()
	switch {
	case s.live == nil:
		return ""
	case application != "":
		return "tracked by the Application " + application
	case tracked, s.app.adopted && s.hidesTracking():
		return "Argo CD has taken it over"
	}
	return s.createOnly
}
