package drift

import (
	"maps"
	"slices"

	"fleetgen/internal/kube/client"
	"fleetgen/internal/kube/diff"
	"fleetgen/internal/kube/kinds"
	"fleetgen/internal/kube/manifest"
)

// overlay merges maps, and replaces all else. It changes neither argument.
func overlay(base, top client.Fields) client.Fields { return mergeMaps(kinds.Schema{}, base, top) }

// mergeMaps is overlay that also merges the lists whose entries have keys, as an apply does.
func mergeMaps(schema kinds.Schema, base, top client.Fields) client.Fields {
	merged := client.Fields{}
	maps.Copy(merged, base)
	for key, value := range top {
		switch value := value.(type) {
		case client.Fields:
			below, _ := base[key].(client.Fields)
			merged[key] = mergeMaps(schema.Field(key), below, value)
		case []manifest.Value:
			below, _ := base[key].([]manifest.Value)
			merged[key] = mergeLists(schema.Field(key), below, value)
		default:
			merged[key] = value
		}
	}
	return merged
}

func mergeLists(schema kinds.Schema, base, top []manifest.Value) []manifest.Value {
	if len(schema.MergeKeys()) == 0 {
		return top
	}
	merged := slices.Clone(base)
	for _, entry := range top {
		key := diff.MergeKey(schema, entry)
		at := slices.IndexFunc(base, func(other manifest.Value) bool {
			return slices.Equal(diff.MergeKey(schema, other), key)
		})
		if fields, isMap := entry.(client.Fields); isMap && key != nil && at >= 0 {
			below, _ := base[at].(client.Fields)
			merged[at] = mergeMaps(schema, below, fields)
		} else {
			merged = append(merged, entry)
		}
	}
	return merged
}
