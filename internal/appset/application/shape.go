package application

import (
	"sync"

	"fleetgen/internal/appset/shape"
)

// applicationShape is what a template or a patch can set. It is built on first use, to keep start-up quick.
var applicationShape = sync.OnceValue(newApplicationShape)

// newApplicationShape adds to the generated spec what the CRD does not tell: which fields are pointers in Argo CD.
func newApplicationShape() *shape.Shape {
	spec := specShape()
	policy := spec.Fields["syncPolicy"]
	pointers := []*shape.Shape{
		spec.Fields["revisionHistoryLimit"],
		policy.Fields["retry"].Fields["backoff"].Fields["factor"],
	}
	for _, flag := range policy.Fields["automated"].Fields {
		pointers = append(pointers, flag)
	}
	sources := []*shape.Shape{
		spec.Fields["source"],
		spec.Fields["sources"].Entries,
		spec.Fields["sourceHydrator"].Fields["drySource"],
	}
	for _, source := range sources {
		for name, field := range source.Fields["plugin"].Fields["parameters"].Entries.Fields {
			field.KeepsZero = name != "name"
		}
	}
	for _, pointer := range pointers {
		pointer.KeepsZero = true
	}
	spec.Required = true
	text := &shape.Shape{Kind: shape.String}
	return &shape.Shape{Kind: shape.Object, Fields: map[string]*shape.Shape{
		"apiVersion": text,
		"kind":       text,
		"spec":       spec,
		"metadata": {Kind: shape.Object, Required: true, Fields: map[string]*shape.Shape{
			"name":        text,
			"namespace":   text,
			"labels":      {Kind: shape.Map, Entries: text},
			"annotations": {Kind: shape.Map, Entries: text},
			"finalizers":  {Kind: shape.List, Entries: text},
		}},
	}}
}
