package explain

import (
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// masker hides a value that is secret in any layer's version of an object. It has none if secrets are shown.
type masker struct{ versions []manifest.Object }

func newMasker(id manifest.ID, versions []*node, showSecrets bool) (m masker) {
	for _, version := range versions {
		if version != nil && !showSecrets {
			fields, _ := version.value().(map[string]manifest.Value)
			m.versions = append(m.versions, manifest.Object{ID: id, Fields: fields})
		}
	}
	return m
}

func (m masker) mask(path fieldpath.Path, value manifest.Value) (shown manifest.Value, masked bool) {
	for _, version := range m.versions {
		var hidden bool
		value, hidden = secret.Mask(version, path, value)
		masked = masked || hidden
	}
	return value, masked
}

// maskTree is a rendered field, with Helm values as data even where they are text.
func (m masker) maskTree(t *track) manifest.Value {
	shown, _ := m.mask(t.path, t.rendered().value())
	return shown
}
