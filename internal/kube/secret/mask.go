// Package secret masks the values of Secrets and the passwords in Helm values,
// so that no diff, report or message shows them.
package secret

import (
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// The stand-ins for a secret value, and for the one that replaces it.
const (
	Hidden        = "(hidden)"
	HiddenChanged = "(hidden, changed)"
)

// Mask copies the value that lies at a path of an object, with [Hidden] for all that is secret.
// The empty path is the whole object. The value may be another version's, and the object need not have the path.
func Mask(object manifest.Object, path fieldpath.Path, value manifest.Value) (shown manifest.Value, masked bool) {
	level := LevelOf(object.ID)
	var parent manifest.Value = object.Fields
	for _, step := range path {
		level = level.At(parent)
		if step.Kind == fieldpath.Key || level == keysOnly {
			level = level.Field(step.Key)
		}
		children, _ := fieldpath.Path{step}.Lookup(parent)
		parent = nil
		if len(children) > 0 {
			parent = children[0].Value
		}
	}
	return level.Mask(value)
}

// Mask copies a value, with [Hidden] for all that is secret.
func (l Level) Mask(value manifest.Value) (shown manifest.Value, masked bool) {
	l = l.At(value)
	if l == Whole {
		return Hidden, true
	}
	maskChild := func(level Level, child manifest.Value) manifest.Value {
		shown, childMasked := level.Mask(child)
		masked = masked || childMasked
		return shown
	}
	switch value := value.(type) {
	case map[string]manifest.Value:
		fields := make(map[string]manifest.Value, len(value))
		for key, field := range value {
			fields[key] = maskChild(l.Field(key), field)
		}
		return fields, masked
	case []manifest.Value:
		entries := make([]manifest.Value, len(value))
		for i, entry := range value {
			entries[i] = maskChild(l, entry)
		}
		return entries, masked
	}
	return value, false
}
