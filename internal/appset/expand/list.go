package expand

import (
	"fmt"
	"maps"

	"fleetgen/internal/appset/shape"
	"fleetgen/internal/kube/manifest"
)

func (r *run) list(at string, spec object) (rows []row, err error) {
	for i, item := range as[[]manifest.Value](spec["elements"]) {
		element := row{cloneParams(as[object](item)), fmt.Sprintf("elements[%d]", i)}
		if !r.goTemplate {
			element.params, err = legacyElement(element.params)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", element.origin, err)
			}
		}
		rows = append(rows, element)
	}
	document, err := r.firstDocument(at+".elementsYaml", []byte(as[string](spec["elementsYaml"])))
	if err != nil {
		return nil, fmt.Errorf("elementsYaml: %w", err)
	}
	if kind := shape.KindOf(document); document != nil && kind != shape.List {
		return nil, fmt.Errorf("elementsYaml must hold a list of maps, not %s", kind)
	}
	elements, err := mapsIn(document)
	if err != nil {
		return nil, fmt.Errorf("elementsYaml: %w", err)
	}
	for i, element := range elements {
		rows = append(rows, row{element, fmt.Sprintf("elementsYaml[%d]", i)})
	}
	return rows, nil
}

func legacyElement(element params) (params, error) {
	flat := maps.Clone(element)
	if values, present := element["values"]; present && shape.KindOf(values) != shape.Map {
		return nil, fmt.Errorf("`values` must be a map of strings, not %s", shape.KindOf(values))
	}
	delete(flat, "values")
	for key, value := range as[params](element["values"]) {
		flat["values."+key] = value
	}
	for _, key := range manifest.Keys(flat) {
		if kind := shape.KindOf(flat[key]); kind != shape.String {
			return nil, fmt.Errorf("`%s` must be a string, not %s; put it in quotes, or set `goTemplate: true`",
				key, kind)
		}
	}
	return flat, nil
}

// mapsIn returns the items of a list as parameters. Argo CD takes a null item for an empty map.
func mapsIn(list manifest.Value) (items []params, err error) {
	for i, item := range as[[]manifest.Value](list) {
		if kind := shape.KindOf(item); item != nil && kind != shape.Map {
			return nil, fmt.Errorf("item [%d] must be a map, not %s", i, kind)
		}
		items = append(items, cloneParams(as[object](item)))
	}
	return items, nil
}
