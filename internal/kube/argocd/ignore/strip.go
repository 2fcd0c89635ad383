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
