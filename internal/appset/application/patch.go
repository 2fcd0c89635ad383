package application

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/appset/shape"
	"fleetgen/internal/appset/tmpl"
	"fleetgen/internal/kube/manifest"
)

const (
	patchPath      = "templatePatch"
	finalizersPath = patchPath + ".metadata.finalizers"
)

// parsePatch gives nil for an empty patch.
func parsePatch(text string) (fields, error) {
	data := []byte(text)
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		var err error
		data, err = tmpl.YAMLToJSON(text)
		if err != nil {
			return nil, fmt.Errorf("%s is not YAML once rendered: %w", patchPath, err)
		}
	} else if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("%s starts with { once rendered, so Argo CD reads it as JSON: %w", patchPath, err)
	}
	reader := json.NewDecoder(bytes.NewReader(data))
	reader.UseNumber()
	var value manifest.Value
	if err := reader.Decode(&value); err != nil {
		return nil, fmt.Errorf("%s: %w", patchPath, err)
	}
	patch, isMap := value.(fields)
	if value != nil && !isMap {
		return nil, wrongType(value, &shape.Shape{Kind: shape.Object}, patchPath)
	}
	return patch, nil
}

// mergePatch applies a strategic merge patch and changes neither argument. The result has yet to be decoded.
func mergePatch(original, patch fields, s *shape.Shape, path string) (fields, error) {
	if directive, given := patch["$patch"]; given {
		switch directive {
		case "delete":
			return fields{}, nil
		case "replace":
			replacement := maps.Clone(patch)
			delete(replacement, "$patch")
			return replacement, nil
		}
		return nil, fmt.Errorf("%s: $patch must be replace or delete, not %v", path, directive)
	}
	merged := maps.Clone(original)
	for _, key := range manifest.Keys(patch) {
		var err error
		if isDirective(key) {
			err = applyDirective(merged, key, patch[key], path)
		} else {
			merged[key], err = mergeField(merged[key], patch[key], s, key, path+"."+key)
			if merged[key] == nil {
				delete(merged, key)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return merged, nil
}

func mergeField(old, value manifest.Value, parent *shape.Shape, key, path string) (manifest.Value, error) {
	oldFields, wasMap := old.(fields)
	newFields, isMap := value.(fields)
	oldList, wasList := old.([]manifest.Value)
	newList, isList := value.([]manifest.Value)
	switch {
	case (!wasMap || !isMap) && (!wasList || !isList):
		return added(value), nil
	case parent.Kind == shape.AnyData:
		return nil, fmt.Errorf("%s: Argo CD cannot patch a map or list that the template's valuesObject already has; "+
			"set it in only one of them", path)
	case isMap:
		return mergePatch(oldFields, newFields, parent.Child(key), path)
	case path == finalizersPath:
		return unite(oldList, newList), nil
	}
	return value, nil
}

// added is a part of the patch that has nothing to merge with: its nulls, and what has a directive, are dropped.
func added(value manifest.Value) manifest.Value {
	switch value := value.(type) {
	case fields:
		if _, given := value["$patch"]; given {
			return nil
		}
		kept := fields{}
		for key, entry := range value {
			if cleaned := added(entry); cleaned != nil {
				kept[key] = cleaned
			}
		}
		return kept
	case []manifest.Value:
		kept := []manifest.Value{}
		for _, entry := range value {
			if cleaned := added(entry); cleaned != nil || entry == nil {
				kept = append(kept, cleaned)
			}
		}
		return kept
	}
	return value
}

// unite orders as Kubernetes does: an entry of the patch goes first, unless the original had it further back.
func unite(original, patch []manifest.Value) []manifest.Value {
	var united []manifest.Value
	next := 0
	for _, entry := range patch {
		for ; next < indexOf(original, entry); next++ {
			if indexOf(patch, original[next]) < 0 {
				united = append(united, original[next])
			}
		}
		if indexOf(united, entry) < 0 {
			united = append(united, entry)
		}
	}
	for _, entry := range original[next:] {
		if indexOf(united, entry) < 0 {
			united = append(united, entry)
		}
	}
	return united
}

func indexOf(list []manifest.Value, value manifest.Value) int {
	return slices.IndexFunc(list, func(entry manifest.Value) bool { return manifest.Equal(entry, value) })
}

func isDirective(key string) bool {
	return key == "$retainKeys" || strings.HasPrefix(key, "$deleteFromPrimitiveList/") ||
		strings.HasPrefix(key, "$setElementOrder/")
}

func applyDirective(merged fields, directive string, value manifest.Value, path string) error {
	listed, isList := value.([]manifest.Value)
	key, deletes := strings.CutPrefix(directive, "$deleteFromPrimitiveList/")
	switch {
	case !isList:
		return wrongType(value, &shape.Shape{Kind: shape.List}, path+"."+directive)
	case directive == "$retainKeys":
		maps.DeleteFunc(merged, func(key string, _ manifest.Value) bool { return indexOf(listed, key) < 0 })
	case !deletes:
		return fmt.Errorf("%s: fleetgen does not support %s; remove it", path, directive)
	default:
		if old, found := merged[key].([]manifest.Value); found {
			isListed := func(entry manifest.Value) bool { return indexOf(listed, entry) >= 0 }
			merged[key] = slices.DeleteFunc(slices.Clone(old), isListed)
		}
	}
	return nil
}
