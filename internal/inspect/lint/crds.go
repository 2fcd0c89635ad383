package lint

import (
	"slices"
	"sync"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/validate/custom"
)

// crds finds the definitions of custom resources. It reads and compares each only when an object asks for it.
type crds struct {
	distinct custom.Definitions
	imports  sync.Map // importedKind to importedCRD
}

type importedKind struct{ templates, group, kind string }

type importedCRD func() (*custom.Definition, error)

// renderedCRD is a CRD that the fleet puts into a cluster.
type renderedCRD struct {
	source     *object
	definition func() *custom.Definition
}

type groupKind struct{ group, kind string }

// addCRD does nothing with an object of another kind.
func (all *fleetObjects) addCRD(o *object) {
	group, kind, isCRD := custom.Defines(o.Object)
	if !isCRD {
		return
	}
	definition := sync.OnceValue(func() *custom.Definition { return all.crds.distinct.Of(o.Fields["spec"]) })
	defined := all.clusterOf(o).crds
	defined[groupKind{group, kind}] = append(defined[groupKind{group, kind}], renderedCRD{o, definition})
}

// definitionsOf returns the CRDs that the fleet renders into an object's cluster, or else the imported one.
// The errors are those of [custom.Definitions.Imported].
func (all *fleetObjects) definitionsOf(o *object) (definitions []*custom.Definition, err error) {
	for _, rendered := range all.renderedCRDs(o) {
		definitions = append(definitions, rendered.definition())
	}
	if len(definitions) > 0 {
		return slices.Compact(definitions), nil
	}
	key := importedKind{all.fleet.Tree.Templates(o.file.Module), o.ID.Group, o.ID.Kind}
	if key.templates == "" {
		return nil, nil
	}
	read := func() (*custom.Definition, error) {
		return all.crds.distinct.Imported(key.templates, key.group, key.kind)
	}
	once, _ := all.crds.imports.LoadOrStore(key, importedCRD(sync.OnceValues(read)))
	imported, err := once.(importedCRD)()
	if imported == nil {
		return nil, err
	}
	return []*custom.Definition{imported}, nil
}

// renderedCRDs prefers those of the object's env, since one cluster name in two envs may be two clusters.
func (all *fleetObjects) renderedCRDs(o *object) []renderedCRD {
	if o.isLeafApplication() {
		return nil
	}
	rendered := all.clusterOf(o).crds[groupKind{o.ID.Group, o.ID.Kind}]
	ofOtherEnv := func(crd renderedCRD) bool { return crd.source.leaf.Env != o.leaf.Env }
	if own := slices.DeleteFunc(slices.Clone(rendered), ofOtherEnv); len(own) > 0 {
		return own
	}
	return rendered
}

// admitted returns a custom resource as admission sees it, and its CRD. Both are nil without a usable CRD.
func (all *fleetObjects) admitted(o *object) (map[string]manifest.Value, *custom.Definition) {
	definitions, _ := all.definitionsOf(o) // the rule for custom resources reports it
	for _, definition := range definitions {
		if schema, err := definition.SchemaFor(o.Object); err == nil {
			return schema.Defaulted(o.Object), definition
		}
	}
	return nil, nil
}
