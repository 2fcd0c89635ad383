package lint

import (
	"slices"
	"sync"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/validate/custom"
)

// renderedCRD is a CRD that the fleet puts into a cluster. It is compared and compiled only when an object asks for it.
type renderedCRD struct {
	source     *object
	definition func() *custom.Definition
}

type groupKind struct{ group, kind string }

// addCRD does nothing with an object of another kind.
func (c *cluster) addCRD(o *object) {
	group, kind, isCRD := custom.Defines(o.Object)
	if !isCRD {
		return
	}
	definition := sync.OnceValue(func() *custom.Definition { return c.compiled.definitions.Of(o.Fields["spec"]) })
	c.crds[groupKind{group, kind}] = append(c.crds[groupKind{group, kind}], renderedCRD{o, definition})
}

// definitionsOf returns the CRDs that the fleet renders into an object's cluster, or else the imported one.
// If that cannot be used, it is returned as unusable.
func (c *cluster) definitionsOf(o *object) (definitions []*custom.Definition, unusable *importedCRD) {
	for _, rendered := range c.renderedCRDs(o) {
		definitions = append(definitions, rendered.definition())
	}
	if len(definitions) > 0 {
		return slices.Compact(definitions), nil
	}
	imported := c.input.imported[kindInFile{o.file.Path, o.ID.Group, o.ID.Kind}]
	if imported == nil || imported.spec == nil {
		return nil, imported
	}
	definition, _ := c.imported.Get(imported, func() (*custom.Definition, error) {
		return c.compiled.definitions.Of(imported.spec), nil
	})
	return []*custom.Definition{definition}, nil
}

// renderedCRDs prefers those of the object's env, since one cluster name in two envs may be two clusters.
func (c *cluster) renderedCRDs(o *object) []renderedCRD {
	if o.isLeafApplication() {
		return nil
	}
	rendered := c.crds[groupKind{o.ID.Group, o.ID.Kind}]
	ofOtherEnv := func(crd renderedCRD) bool { return crd.source.leaf.Env != o.leaf.Env }
	if own := slices.DeleteFunc(slices.Clone(rendered), ofOtherEnv); len(own) > 0 {
		return own
	}
	return rendered
}

// admitted returns a custom resource as admission sees it, and its CRD. Both are nil without a usable CRD.
func (c *cluster) admitted(o *object) (map[string]manifest.Value, *custom.Definition) {
	definitions, _ := c.definitionsOf(o) // the rule for custom resources reports it
	for _, definition := range definitions {
		if schema, err := definition.SchemaFor(o.Object); err == nil {
			return schema.Defaulted(o.Object), definition
		}
	}
	return nil, nil
}
