package importcrd

import (
	"path/filepath"
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/validate/custom"
)

// withSchemas lists the modules' files and then, for each CRD, the schema by which lint judges its objects.
func withSchemas(templates string, modules []Module) ([]generated, error) {
	var wanted []generated
	types := map[string]map[string][]byte{} // by CRD and file name
	for _, module := range modules {
		wanted = append(wanted, module.generated)
		if types[module.crdName] == nil {
			types[module.crdName] = map[string][]byte{}
		}
		types[module.crdName][filepath.Base(module.Path)] = module.text
	}
	for _, module := range modules {
		if !module.preferred {
			continue
		}
		d := module.definition
		path := custom.StoredPath(templates, d.crd.Spec.Group, d.crd.Spec.Names.Kind)
		if slices.ContainsFunc(wanted, func(other generated) bool { return other.Path == path }) {
			return nil, d.problem("another CRD also needs the file %s", problem.Path(path))
		}
		schema := generated{Path: path, crdName: d.name(), comment: yamlComment}
		schema.text = schema.sealed(custom.Stored(manifest.At(d.source.Value, "spec"), types[d.name()]))
		wanted = append(wanted, schema)
	}
	return wanted, nil
}
