package diff

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/stored"
)

// ImmutableField is the rule of the danger that the API server would refuse a change.
const ImmutableField = "immutable-field"

const customResourceDefinition = "apiextensions.k8s.io/CustomResourceDefinition"

// update is both versions of an object.
type update struct{ before, after manifest.Object }

// markImmutable adds a danger to each field that the API server would refuse to update,
// and a note where that depends on what only the cluster knows.
func markImmutable(fields []Field, before, after manifest.Object) {
	u := update{before, after}
	for _, rule := range immutableFields[groupKind(after.ID)] {
		if rule.when != nil && !rule.when(u) {
			continue
		}
		var permitted []string
		if rule.except != nil {
			permitted = rule.except(u)
		}
		for _, path := range rule.paths {
			dotted, fallback, _ := strings.Cut(path, "=")
			concerned := fieldsAt(fields, dotted, permitted)
			if len(concerned) == 0 || !u.undoing(permitted).changes(dotted, fallback) {
				continue
			}
			for _, field := range concerned {
				field.Dangers = append(field.Dangers, Danger{ImmutableField, dotted + " is immutable"})
			}
		}
	}
	switch groupKind(after.ID) {
	case customResourceDefinition:
		markDroppedVersions(fields, u)
	case "/PersistentVolumeClaim":
		if u.oldSpec("storageClassName") == nil {
			noteFields(fields, "spec.storageClassName", "refused if the cluster has given the claim another class by default")
		}
	case "/Service":
		if u.oldSpec("clusterIP") == "None" && hasAddress(u) && scalarText(u.newSpec("clusterIP")) == "" {
			noteFields(fields, "spec.clusterIP", "the Service stays headless until it is deleted and created anew")
		}
	}
}

// markDroppedVersions judges a CRD, which must keep each version that has ever been its storage version.
func markDroppedVersions(fields []Field, u update) {
	kept := manifest.ListAt(u.newSpec("versions"))
	for _, version := range manifest.ListAt(u.oldSpec("versions")) {
		name := manifest.TextAt(version, "name")
		if slices.ContainsFunc(kept, func(other manifest.Value) bool { return manifest.TextAt(other, "name") == name }) {
			continue
		}
		for _, field := range fieldsAt(fields, "spec.versions", nil) {
			// The field is the version's entry, or holds it.
			if len(field.Path) > 3 || len(field.Path) == 3 && manifest.TextAt(field.Old, "name") != name {
				continue
			}
			if manifest.At(version, "storage") == true {
				message := "objects are stored as " + name + ": keep it until they are migrated and it is " +
					"taken out of status.storedVersions"
				field.Dangers = append(field.Dangers, Danger{ImmutableField, message})
			} else {
				field.Note = "refused if the cluster's status.storedVersions still lists it"
			}
		}
	}
}

func noteFields(fields []Field, dotted, note string) {
	for _, field := range fieldsAt(fields, dotted, nil) {
		field.Note = note
	}
}

// fieldsAt picks the fields that lie above, at or below a dotted path, but not within the exceptions.
func fieldsAt(fields []Field, dotted string, exceptions []string) (found []*Field) {
	for i := range fields {
		at := keysOnly(fields[i].Path)
		isWithin := func(outer string) bool { return strings.HasPrefix(at, outer+".") }
		if overlaps(fields[i].Path, strings.Split(dotted, ".")) && !slices.ContainsFunc(exceptions, isWithin) {
			found = append(found, &fields[i])
		}
	}
	return found
}

func overlaps(path fieldpath.Path, keys []string) bool {
	for i := range min(len(path), len(keys)) {
		if path[i].Kind != fieldpath.Key || path[i].Key != keys[i] {
			return false
		}
	}
	return true
}

// keysOnly writes a path without its steps into lists, and with a dot after each key.
func keysOnly(path fieldpath.Path) string {
	var text strings.Builder
	for _, step := range path {
		if step.Kind == fieldpath.Key {
			text.WriteString(step.Key + ".")
		}
	}
	return text.String()
}

// changes reports whether the server would store something else at a path.
func (u update) changes(dotted, fallback string) bool {
	if dotted == "stringData" {
		dotted = "data"
	}
	effective := func(object manifest.Object) string {
		// As JSON, because the defaults' numbers are of several types. Data that was read can be written.
		text, _ := json.Marshal(manifest.At(stored.Of(object, nil), strings.Split(dotted, ".")...))
		if slices.Contains([]string{"null", "{}", "[]"}, string(text)) {
			return fallback
		}
		return strings.Trim(string(text), `"`)
	}
	return effective(u.before) != effective(u.after)
}

// undoing takes back the changes at some dotted paths.
func (u update) undoing(paths []string) update {
	for _, dotted := range paths {
		u.after.Fields = manifest.MapAt(restored(u.before.Fields, u.after.Fields, strings.Split(dotted, ".")))
	}
	return u
}

// restored is a copy of after that has before's value under some keys. A list stands for its entries.
func restored(before, after manifest.Value, keys []string) manifest.Value {
	if len(keys) == 0 {
		return before
	}
	if list, isList := after.([]manifest.Value); isList {
		old := manifest.ListAt(before)
		list = slices.Clone(list)
		for i := range min(len(old), len(list)) {
			list[i] = restored(old[i], list[i], keys)
		}
		return list
	}
	fields := map[string]manifest.Value{}
	maps.Copy(fields, manifest.MapAt(after))
	fields[keys[0]] = restored(manifest.At(before, keys[0]), fields[keys[0]], keys[1:])
	if fields[keys[0]] == nil {
		delete(fields, keys[0])
	}
	if len(fields) == 0 && before == nil {
		return nil
	}
	return fields
}

func scalarText(value manifest.Value) string {
	if number, isNumber := value.(json.Number); isNumber {
		return number.String()
	}
	text, _ := value.(string)
	return text
}
