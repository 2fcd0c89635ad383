package expand

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"fleetgen/internal/kube/manifest"
)

// interpolate renders a matrix's second child with a row of the first.
// The children of a nested matrix or merge go one by one, so that their `values` can be postponed too.
func (r *run) interpolate(entry object, with params) (object, error) {
	kind := generatorsIn(entry)[0]
	if kind != "matrix" && kind != "merge" {
		return r.engine.Generator(entry, with)
	}
	spec := maps.Clone(as[object](entry[kind]))
	children := slices.Clone(as[[]manifest.Value](spec["generators"]))
	spec["generators"] = nil
	outer := maps.Clone(entry)
	outer[kind] = spec
	rendered, err := r.engine.Generator(outer, with)
	if err != nil {
		return nil, err
	}
	for i, child := range children {
		if children[i], err = r.engine.Generator(as[object](child), with); err != nil {
			return nil, fmt.Errorf("%s: %w", entryAt(kind, i), err)
		}
	}
	as[object](rendered[kind])["generators"] = children
	return rendered, nil
}

// holdsBrace is false for a value that renders alike with every row.
func holdsBrace(value manifest.Value) bool {
	for key, field := range as[object](value) {
		if holdsBrace(key) || holdsBrace(field) {
			return true
		}
	}
	return strings.Contains(as[string](value), "{") || slices.ContainsFunc(as[[]manifest.Value](value), holdsBrace)
}
