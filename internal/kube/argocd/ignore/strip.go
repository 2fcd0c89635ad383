package ignore

import (
	"maps"
	"slices"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// Strip returns a value without the fields at paths of keys and positions, nor the maps and lists that this empties.
// The value itself stays as it is.
func Strip(value manifest.Value, paths []fieldpath.Path) (rest manifest.Value, remains bool) {
	if len(paths) == 0 {
		return value, true
	}
	keys, positions := map[string][]fieldpath.Path{}, map[int][]fieldpath.Path{}
	for _, path := range paths {
		switch {
		case len(path) == 0:
			return nil, false
		case path[0].Kind == fieldpath.Index:
			positions[path[0].Index] = append(positions[path[0].Index], path[1:])
		default:
			keys[path[0].Key] = append(keys[path[0].Key], path[1:])
		}
	}
	switch value := value.(type) {
	case map[string]manifest.Value:
		fields := maps.Clone(value)
		for key, below := range keys {
			if field, present := value[key]; present {
				fields[key], remains = Strip(field, below)
				if !remains {
					delete(fields, key)
				}
			}
		}
		return fields, len(fields) > 0 || len(value) == 0
	case []manifest.Value:
		entries := slices.Clone(value)[:0]
		for i, entry := range value {
			if entry, remains := Strip(entry, positions[i]); remains {
				entries = append(entries, entry)
			}
		}
		return entries, len(entries) > 0 || len(value) == 0
	}
	return value, true
}

// Keep returns a value in which the fields at paths of keys and positions are as in live, where both have them.
// That is what a sync sends under RespectIgnoreDifferences=true.
func Keep(value, live manifest.Value, paths []fieldpath.Path) manifest.Value {
	for _, path := range paths {
		if found, _ := path.Lookup(live); len(found) > 0 {
			value = replaced(value, path, found[0].Value)
		}
	}
	return value
}

func replaced(value manifest.Value, path fieldpath.Path, with manifest.Value) manifest.Value {
	if len(path) == 0 {
		return with
	}
	step := path[0]
	if fields, isMap := value.(map[string]manifest.Value); isMap && fields[step.Key] != nil {
		fields = maps.Clone(fields)
		fields[step.Key] = replaced(fields[step.Key], path[1:], with)
		return fields
	}
	if entries, _ := value.([]manifest.Value); step.Kind == fieldpath.Index && step.Index < len(entries) {
		entries = slices.Clone(entries)
		entries[step.Index] = replaced(entries[step.Index], path[1:], with)
		return entries
	}
	return value
}
