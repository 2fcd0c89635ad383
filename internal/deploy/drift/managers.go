package drift

import (
	"encoding/json"
	"slices"
	"strings"

	"fleetgen/internal/kube/argocd"
	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// ownership is a live object's managed fields.
type ownership struct {
	id          manifest.ID
	entries     []managedEntry
	lastApplied client.Fields // what a client-side apply last sent
}

type managedEntry struct {
	manager, subresource string
	time                 string // of its last change, in UTC
	serverSide           bool
	fields               fieldSet
}

// fieldSet is Kubernetes' FieldsV1: its keys are "f:NAME", "k:{KEYS}", "v:VALUE", and "." for the parent itself.
type fieldSet = map[string]manifest.Value

func ownershipOf(id manifest.ID, live client.Fields) ownership {
	owners := ownership{id: id, lastApplied: lastApplied(live)}
	entries, _ := metadata(live, "managedFields").([]manifest.Value)
	for _, entry := range entries {
		fields, _ := manifest.At(entry, "fieldsV1").(fieldSet)
		if plain, has := fields["f:stringData"]; has && isSecret(id) { // recorded as sent, but stored as data
			fields = overlay(fields, fieldSet{"f:data": plain})
		}
		owners.entries = append(owners.entries, managedEntry{
			manager:     manifest.TextAt(entry, "manager"),
			subresource: manifest.TextAt(entry, "subresource"),
			time:        manifest.TextAt(entry, "time"),
			serverSide:  manifest.At(entry, "operation") == "Apply",
			fields:      fields,
		})
	}
	return owners
}

// lastApplied is nil if the object has no record of a client-side apply.
func lastApplied(live client.Fields) client.Fields {
	record := manifest.TextAt(live, "metadata", "annotations", argocd.LastAppliedAnnotation)
	if objects, err := manifest.Parse([]byte(record)); err == nil && len(objects) == 1 {
		return objects[0].Fields
	}
	return nil
}

// blame names the managers of a changed field's live value, as data and in words.
func (o ownership) blame(live client.Fields, field diff.Field) (managers []string, note string) {
	if field.Action == diff.Added {
		return []string{}, "removed from the cluster or never applied; no field manager is recorded for that"
	}
	owners := slices.DeleteFunc(slices.Clone(o.entries), func(entry managedEntry) bool {
		return !owns(entry.fields, live, field.Path)
	})
	if isSecret(o.id) && len(field.Path) > 1 && field.Path[0].Key == "data" {
		owners = lastWriters(owners)
	}
	var names []string
	for _, entry := range owners {
		name := entry.manager
		managers = append(managers, name)
		if entry.subresource != "" {
			name += " (through the " + entry.subresource + " subresource)"
		}
		names = append(names, name)
	}
	if len(managers) == 0 {
		return []string{}, "no field manager is recorded"
	}
	slices.Sort(managers)
	slices.Sort(names)
	return slices.Compact(managers), "set by " + strings.Join(slices.Compact(names), ", ")
}

// lastWriters is for a Secret's key, which its old manager keeps on record if either wrote it as stringData.
// Times are in whole seconds; within one, an edit is taken to follow an apply.
func lastWriters(entries []managedEntry) []managedEntry {
	isApply := func(entry managedEntry) bool { return entry.serverSide || entry.isClientSide() }
	return slices.DeleteFunc(slices.Clone(entries), func(entry managedEntry) bool {
		return slices.ContainsFunc(entries, func(other managedEntry) bool {
			return other.time > entry.time || other.time == entry.time && isApply(entry) && !isApply(other)
		})
	})
}

// owns reports whether a set holds the field at path, a part of it, or an atomic value around it.
func owns(set fieldSet, value manifest.Value, path fieldpath.Path) bool {
	if len(path) == 0 {
		return set != nil
	}
	for name, below := range set {
		below, _ := below.(fieldSet)
		step, child, found := member(name, value)
		if found && (step.Kind == path[0].Kind && step.Key == path[0].Key && step.Index == path[0].Index ||
			step.Kind == fieldpath.Index && path[0].Kind == fieldpath.Match && path[0].Matches(child)) {
			// In a list, an entry without fields is one whose fields others have taken over.
			return len(below) == 0 && step.Kind == fieldpath.Key || owns(below, child, path[1:])
		}
	}
	return false
}

// member finds what a key of a field set names within a value.
func member(name string, value manifest.Value) (step fieldpath.Step, child manifest.Value, found bool) {
	form, text, _ := strings.Cut(name, ":")
	if fields, isMap := value.(client.Fields); isMap && form == "f" {
		child, found = fields[text]
		return fieldpath.Step{Key: text}, child, found
	}
	entries, isList := value.([]manifest.Value)
	var wanted manifest.Value
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if !isList || form != "k" && form != "v" || decoder.Decode(&wanted) != nil {
		return step, nil, false
	}
	index := slices.IndexFunc(entries, func(entry manifest.Value) bool {
		if key, isKey := wanted.(client.Fields); isKey && form == "k" {
			return hasKey(entry, key)
		}
		return manifest.Equal(entry, wanted)
	})
	if index < 0 {
		return step, nil, false
	}
	return fieldpath.Step{Kind: fieldpath.Index, Index: index}, entries[index], true
}

// hasKey allows for a rendered entry that leaves a part of its key to a default.
func hasKey(entry manifest.Value, key client.Fields) bool {
	for name, wanted := range key {
		value := manifest.At(entry, name)
		if value == nil && name == "protocol" {
			value = "TCP"
		}
		if value != nil && !manifest.Equal(value, wanted) {
			return false
		}
	}
	return true
}
