// Package typegen turns OpenAPI v3 schemas, built-in or from CRDs, into Pkl classes.
package typegen

import (
	"fmt"
	"maps"
	"slices"
)

// Input says what to generate.
type Input struct {
	// Kinds become subclasses of base.Resource.
	Kinds []Kind
	// Definitions resolves each $ref. Only those that are reached are generated.
	Definitions map[string]Definition
	// Roots are references to generate even if no kind reaches them.
	Roots []string
	// Base is the import path of templates/k8s/base.pkl, as seen from the generated modules.
	Base string
	// Extras, if set, is the import path of templates/k8s/extras.pkl. Every class then extends its class Fields.
	Extras string
	// NoOmit leaves out `omit`, which can give a list's elements a class of another name than they had.
	NoOmit bool
	// Header is the comment at the top of every module.
	Header string
	// Docs turns descriptions into doc comments.
	Docs bool
}

// Kind is one version of one Kubernetes kind. Its schema's metadata and status are ignored.
type Kind struct {
	Module     string
	APIVersion string
	Kind       string
	Schema     *Schema
	// ClusterScoped marks the class, for a kind that the template's own table lacks.
	ClusterScoped bool
}

// Definition is a named schema, and the module that its class belongs in.
type Definition struct {
	Module string
	Name   string
	Schema *Schema
}

// Output is the generated code. Format lays it out.
type Output struct {
	// Files maps "<module>.pkl" to its text.
	Files map[string][]byte
	// Classes holds the class of each of Input.Kinds: the kind's name, unless that was taken.
	Classes []string
}

type generator struct {
	Input
	modules map[string]*module
	// classes holds the name of each definition that has been reached, by reference.
	classes map[string]string
	// omittable holds the schemas whose classes get `omit`.
	omittable map[*Schema]bool
}

// Generate writes the classes of the kinds, and of everything that they reach.
func Generate(input Input) (Output, error) {
	g := &generator{Input: input, modules: map[string]*module{}, classes: map[string]string{}}
	g.omittable = map[*Schema]bool{}
	output := Output{Files: map[string][]byte{}}
	// Kinds choose their names before any nested class can take one.
	for _, kind := range input.Kinds {
		output.Classes = append(output.Classes, g.module(kind.Module).claim(kind.Kind))
	}
	for i, kind := range input.Kinds {
		if err := g.addKind(kind, output.Classes[i]); err != nil {
			return Output{}, fmt.Errorf("%s %s: %w", kind.APIVersion, kind.Kind, err)
		}
	}
	for _, ref := range input.Roots {
		if _, err := g.referenceType(g.module(input.Definitions[ref].Module), ref); err != nil {
			return Output{}, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(g.modules)) {
		output.Files[name+".pkl"] = g.modules[name].text(input.Header)
	}
	return output, nil
}

func (g *generator) module(name string) *module {
	if g.modules[name] == nil {
		g.modules[name] = newModule(name)
	}
	return g.modules[name]
}
