// Package builtin generates the template's Pkl types, from an API server's OpenAPI and from Argo CD's CRDs.
package builtin

import (
	"errors"
	"fmt"

	"fleetgen/internal/pkl/typegen"
)

const objectMeta = refPrefix + "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"

// Generate returns the modules of templates/k8s by file name, all but Argo CD's and the two that are source.
func Generate(get Get, header string) (map[string][]byte, error) {
	definitions, err := readDefinitions(get)
	if err != nil {
		return nil, err
	}
	schemas := map[string]*typegen.Schema{}
	refs := map[string]string{}
	for ref, definition := range definitions {
		class := definition.Module + "." + definition.Name
		if schemas[class] != nil {
			return nil, fmt.Errorf("%s and %s would both be the class %s", refs[class], ref, class)
		}
		schemas[class] = definition.Schema
		refs[class] = ref
	}
	if err := errors.Join(correctFields(schemas), correctTypes(schemas)); err != nil {
		return nil, err
	}
	var kinds []typegen.Kind
	for _, c := range catalog {
		schema := schemas[c.class()]
		kinds = append(kinds, typegen.Kind{Module: c.module(), APIVersion: c.apiVersion, Kind: c.kind, Schema: schema})
		// A kind inside another, as in volumeClaimTemplates, need not state its apiVersion and kind.
		definitions[refs[c.class()]] = typegen.Definition{Module: c.module(), Name: "Embedded" + c.kind, Schema: schema}
	}
	output, err := typegen.Generate(typegen.Input{
		Kinds:       kinds,
		Definitions: definitions,
		Roots:       []string{objectMeta},
		Base:        "base.pkl",
		Extras:      "extras.pkl",
		Header:      header,
	})
	if err != nil {
		return nil, err
	}
	if err := addDocs(output.Files); err != nil {
		return nil, err
	}
	output.Files["Collections.pkl"] = collectionsModule(header)
	return output.Files, nil
}
