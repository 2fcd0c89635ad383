package diff

import (
	"slices"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// CompareObjects compares two versions of an object, either of which may be nil for absent.
// It masks Secrets and finds dangers as [Compare] does, and leaves Owner and File to the caller.
func CompareObjects(before, after *manifest.Object) (object Object, differs bool) {
	switch {
	case before == nil && after == nil:
		return Object{}, false
	case before == nil:
		object = Object{ID: after.ID, Action: Added}
		object.Value, object.Masked = secret.LevelOf(after.ID).Mask(after.Fields)
	case after == nil:
		object = Object{ID: before.ID, Action: Removed}
		object.Value, object.Masked = secret.LevelOf(before.ID).Mask(before.Fields)
		object.Dangers, object.Note = removal(*before)
	default:
		root := place{schema: kinds.SchemaOf(after.ID.Group, after.ID.Kind), secrecy: secret.LevelOf(after.ID)}
		object = Object{ID: after.ID, Action: Changed, Fields: root.compare(before.Fields, after.Fields)}
		markImmutable(object.Fields, *before, *after)
		return object, len(object.Fields) > 0
	}
	return object, true
}

// place is a position within both versions of an object.
type place struct {
	path    fieldpath.Path
	name    string // the last key of the path
	schema  kinds.Schema
	secrecy secret.Level
}

func (p place) field(key string) place {
	return place{p.path.Child(fieldpath.Step{Key: key}), key, p.schema.Field(key), p.secrecy.Field(key)}
}

func (p place) entry(step fieldpath.Step) place {
	p.path = p.path.Child(step)
	return p
}

func (p place) compare(before, after manifest.Value) []Field {
	if manifest.Equal(before, after) {
		return nil
	}
	// What either side marks as secret is secret on both.
	p.secrecy = p.secrecy.At(before).At(after)
	if p.secrecy != secret.Whole {
		switch before := before.(type) {
		case map[string]manifest.Value:
			if after, isMap := after.(map[string]manifest.Value); isMap {
				return p.compareMaps(before, after)
			}
		case []manifest.Value:
			if after, isList := after.([]manifest.Value); isList {
				return p.compareLists(before, after)
			}
		}
	}
	return []Field{p.changed(before, after)}
}

func (p place) compareMaps(before, after map[string]manifest.Value) (fields []Field) {
	for _, key := range differingKeys(before, after) {
		old, hasOld := before[key]
		updated, hasNew := after[key]
		switch child := p.field(key); {
		case !hasOld:
			fields = append(fields, child.added(updated))
		case !hasNew:
			fields = append(fields, child.removed(old))
		default:
			changes := child.compare(old, updated)
			if first := &changes[0]; !first.Masked && len(first.Path) == len(child.path) {
				first.Dangers = downgrades(p.name, key, before, after)
			}
			fields = append(fields, changes...)
		}
	}
	return fields
}

func differingKeys(before, after map[string]manifest.Value) (keys []string) {
	for key, old := range before {
		if updated, present := after[key]; !present || !manifest.Equal(old, updated) {
			keys = append(keys, key)
		}
	}
	for key := range after {
		if _, present := before[key]; !present {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

func (p place) added(value manifest.Value) Field {
	field := Field{Path: p.path, Action: Added}
	field.New, field.Masked = p.secrecy.Mask(value)
	return field
}

func (p place) removed(value manifest.Value) Field {
	field := Field{Path: p.path, Action: Removed}
	field.Old, field.Masked = p.secrecy.Mask(value)
	return field
}

func (p place) changed(before, after manifest.Value) Field {
	old, updated := p.removed(before), p.added(after)
	field := Field{Path: p.path, Action: Changed, Old: old.Old, New: updated.New, Masked: old.Masked || updated.Masked}
	if manifest.Equal(field.Old, field.New) {
		field.New = secret.HiddenChanged
	}
	return field
}
