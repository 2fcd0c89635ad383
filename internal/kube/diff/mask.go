package diff

import (
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// Mask copies the value that lies at a path of an object, with [Hidden] for all that a diff would hide.
// The empty path is the whole object. The value may be another version's, and the object need not have the path.
func Mask(object manifest.Object, path fieldpath.Path, value manifest.Value) (shown manifest.Value, masked bool) {
	secrecy, parent := secrecyOf(object.ID), manifest.Value(object.Fields)
	for _, step := range path {
		secrecy = secrecy.at(parent)
		if step.Kind == fieldpath.Key || secrecy == keysOnly {
			secrecy = secrecy.field(step.Key)
		}
		children, _ := fieldpath.Path{step}.Lookup(parent)
		if parent = nil; len(children) > 0 {
			parent = children[0].Value
		}
	}
	return secrecy.mask(value)
}
