package importcrd

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/pkl/typegen"
)

// Module holds the types of one version of one CRD. With a file each, no import disturbs another.
type Module struct {
	generated

	definition Definition
	class      string
	preferred  bool // the version that the CRD's collection takes
}

func (m Module) importName() string { return strings.TrimSuffix(filepath.Base(m.Path), ".pkl") }

// generate returns a formatted module for each served version. pkl is the command that runs Pkl.
func generate(ctx context.Context, pkl []string, templates string, definitions []Definition) ([]Module, error) {
	var modules []Module
	var faults problem.List
	drafts := map[string][]byte{}
	draftName := func(index int) string { return fmt.Sprintf("%d.pkl", index) }
	for _, definition := range definitions {
		for _, kind := range definition.served {
			module, err := definition.module(templates, kind)
			if err != nil {
				faults = append(faults, definition.problem("%v", err))
			} else if slices.ContainsFunc(modules, func(other Module) bool { return other.Path == module.Path }) {
				faults = append(faults, definition.problem("another CRD also needs the file %s", problem.Path(module.Path)))
			}
			drafts[draftName(len(modules))] = module.text
			modules = append(modules, module)
		}
	}
	if len(faults) > 0 {
		return nil, faults
	}
	formatted, err := typegen.Format(ctx, pkl[0], drafts, pkl[1:]...)
	if err != nil {
		return nil, err
	}
	for i := range modules {
		modules[i].text = modules[i].sealed(formatted[draftName(i)])
	}
	return modules, nil
}

func (d Definition) module(templates string, kind typegen.Kind) (Module, error) {
	const base = "../../" + tree.BaseModule
	output, err := typegen.Generate(typegen.Input{Kinds: []typegen.Kind{kind}, Base: base, Docs: true})
	if err != nil {
		return Module{}, err
	}
	version := path.Base(kind.APIVersion)
	name := strings.NewReplacer("-", "_", ".", "_").Replace(d.crd.Spec.Names.Plural + "_" + version)
	return Module{
		generated: generated{
			Path:    filepath.Join(templates, "crds", d.crd.Spec.Group, name+".pkl"),
			crdName: d.name(),
			comment: pklComment,
			text:    output.Files[kind.Module+".pkl"],
		},
		definition: d,
		class:      output.Classes[0],
		preferred:  version == d.preferredVersion(),
	}, nil
}

// preferredVersion is the stored one, which needs no conversion, or else the first that is served.
func (d Definition) preferredVersion() string {
	for _, version := range d.crd.Spec.Versions {
		if version.Served && version.Storage {
			return version.Name
		}
	}
	return path.Base(d.served[0].APIVersion)
}
