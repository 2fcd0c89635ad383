package expand

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"dario.cat/mergo"

	"fleetgen/internal/appset/tmpl"
	"fleetgen/internal/kube/manifest"
)

// params has the Go types that Argo CD's have, since templates can tell map[string]string from map[string]any.
type params = tmpl.Row

// row is one parameter set. Rows share data, so nothing changes one that a generator has returned.
type row struct {
	params params
	origin string // the element, cluster or path, for messages
}

// clone copies parameters deeply, and turns numbers as read into the float64 that Argo CD has.
func clone(value any) any {
	switch value := value.(type) {
	case json.Number:
		number, _ := value.Float64() // out of range is infinite
		return number
	case params:
		copied := make(params, len(value))
		for key, item := range value {
			copied[key] = clone(item)
		}
		return copied
	case []any:
		copied := slices.Clone(value)
		for i, item := range value {
			copied[i] = clone(item)
		}
		return copied
	case []params:
		copied := slices.Clone(value)
		for i, item := range value {
			copied[i] = cloneParams(item)
		}
		return copied
	case map[string]string:
		return maps.Clone(value)
	case []string:
		return slices.Clone(value)
	}
	return value
}

func cloneParams(from params) params { return as[params](clone(from)) }

// flatten joins nested keys with dots, and prints the values as Go does.
func flatten(from params) map[string]string {
	flat := make(map[string]string, len(from))
	var add func(key string, value any)
	add = func(key string, value any) {
		switch value := value.(type) {
		case params:
			for _, name := range manifest.Keys(value) {
				add(key+"."+name, value[name])
			}
		case map[string]string:
			for name, item := range value {
				flat[key+"."+name] = item
			}
		case []any:
			for i, item := range value {
				add(key+"."+strconv.Itoa(i), item)
			}
		default:
			flat[key] = printed(value)
		}
	}
	for _, key := range manifest.Keys(from) {
		add(key, from[key])
	}
	return flat
}

func printed(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return fmt.Sprint(value)
}

// overlay merges deeply, and top wins. It uses the library that Argo CD uses, to agree where types differ.
func overlay(base, top params) (params, error) {
	merged := make(params, len(base)+len(top))
	maps.Copy(merged, base)
	for _, key := range manifest.Keys(top) {
		under, shared := base[key]
		if !shared {
			merged[key] = top[key]
			continue
		}
		into := params{key: clone(under)}
		if !merges(into, params{key: clone(top[key])}) {
			return nil, fmt.Errorf("cannot merge the two values of `%s`, and Argo CD's controller panics on them: "+
				"a map from a list or a file cannot override one that a clusters or git generator makes; "+
				"rename one of them", key)
		}
		merged[key] = into[key]
	}
	return merged, nil
}

func merges(into, from params) (ok bool) {
	defer func() { ok = recover() == nil && ok }()
	return mergo.Merge(&into, from, mergo.WithOverride) == nil
}

// flatParams is the legacy form of nested parameters.
func flatParams(from params) params {
	flat := make(params, len(from))
	for key, value := range flatten(from) {
		flat[key] = value
	}
	return flat
}
