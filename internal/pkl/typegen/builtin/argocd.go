package builtin

import (
	"fmt"
	"maps"
	"slices"

	"fleetgen/internal/pkl/typegen"
)

const argo = "argoproj.io/v1alpha1"

// argoCDCatalog lists the collections whose types come from Argo CD's CRDs.
var argoCDCatalog = []collection{
	{"applications", argo, "Application", "Argo CD Applications, rendered into the leaf's folder like any object."},
	{"appProjects", argo, "AppProject", "What a group of Argo CD Applications may deploy, from where and to where."},
}

// GenerateArgoCD returns the modules of templates/k8s that hold Argo CD's kinds, by file name.
func GenerateArgoCD(crds []typegen.CRD, header string) (map[string][]byte, error) {
	served, err := typegen.KindsOf(crds)
	if err != nil {
		return nil, err
	}
	var kinds []typegen.Kind
	for _, c := range argoCDCatalog {
		i := slices.IndexFunc(served, func(k typegen.Kind) bool { return k.APIVersion == c.apiVersion && k.Kind == c.kind })
		if i < 0 {
			return nil, fmt.Errorf("no CRD serves %s %s", c.apiVersion, c.kind)
		}
		// An operation is a request that the controller removes; from git it would be made again and again.
		schema := *served[i].Schema
		schema.Properties = maps.Clone(schema.Properties)
		delete(schema.Properties, "operation")
		kinds = append(kinds, typegen.Kind{Module: c.module(), APIVersion: c.apiVersion, Kind: c.kind, Schema: &schema})
	}
	output, err := typegen.Generate(typegen.Input{
		Kinds: kinds, Base: "base.pkl", Extras: "extras.pkl", NoOmit: true, Header: header,
	})
	if err != nil {
		return nil, err
	}
	return output.Files, addDocs(output.Files)
}
