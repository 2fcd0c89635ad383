package importcrd

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/kube/input"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/pkl/typegen"
)

const (
	crdKind     = "CustomResourceDefinition"
	fromCluster = "kubectl get crd NAME -o yaml | fleetgen import crd -"
	helmHint    = "If this is a Helm template, render it first: " +
		"helm template CHART --include-crds | fleetgen import crd -"
)

// The plural becomes the name of a file and of an import.
var pluralName = regexp.MustCompile(`^[a-z][a-z0-9-]{0,62}$`)

// Definition is a CRD, and where it was read.
type Definition struct {
	source input.Item
	crd    typegen.CRD
	served []typegen.Kind
}

func (d Definition) name() string { return d.crd.Spec.Names.Plural + "." + d.crd.Spec.Group }

func (d Definition) problem(format string, args ...any) problem.Problem {
	return d.source.Problem(format, args...)
}

// readDefinitions returns the CRDs in paths, of which there must be at least one, and passes other kinds over.
func readDefinitions(reader *input.Reader, paths []string) ([]Definition, error) {
	items, err := reader.Items(paths, crdKind)
	faults := problem.From(err)
	for i, fault := range faults {
		if holdsTemplate(fault.File, reader.Stdin) {
			faults[i].Hint = strings.TrimSpace(fault.Hint + "\n" + helmHint)
		}
	}
	var definitions []Definition
	seen := map[string]Definition{}
	for _, item := range items {
		if !resemblesCRD(item.Value) {
			continue
		}
		definition, err := decode(item)
		first, repeated := seen[definition.name()]
		switch {
		case err != nil:
			faults = append(faults, problem.From(err)...)
		case !repeated:
			seen[definition.name()] = definition
			definitions = append(definitions, definition)
		case !manifest.Equal(manifest.At(first.source.Value, "spec"), manifest.At(item.Value, "spec")):
			faults = append(faults, definition.problem("%s is defined twice, differently", definition.name()).
				WithHint("The other is at %s:%d. Give only one.", problem.Path(first.source.File), first.source.Line))
		}
	}
	if len(faults) == 0 && len(definitions) == 0 {
		return nil, problem.In("", "there is no %s in %s", crdKind, strings.Join(paths, ", ")).
			WithHint("Give the definition of a kind, not an object of it: %s", fromCluster)
	}
	return definitions, faults.Err()
}

// resemblesCRD takes in a misspelt one too, which must not be passed over in silence.
func resemblesCRD(value manifest.Value) bool {
	kind := manifest.TextAt(value, "kind")
	apiVersion := manifest.TextAt(value, "apiVersion")
	mayBeOne := kind == "" || strings.HasPrefix(apiVersion, "apiextensions.k8s.io/")
	return strings.EqualFold(kind, crdKind) || mayBeOne && manifest.At(value, "spec", "names") != nil
}

func holdsTemplate(file string, stdin []byte) bool {
	data := stdin
	if file != input.StdinName {
		data, _ = manifest.ReadFile(file) // a failure is already being reported
	}
	return bytes.Contains(data, []byte("{{"))
}

func decode(item input.Item) (Definition, error) {
	d := Definition{source: item}
	if manifest.At(item.Value, "apiVersion") == "apiextensions.k8s.io/v1beta1" {
		return d, d.problem("this CRD is apiextensions.k8s.io/v1beta1, which Kubernetes dropped in 1.22").
			WithHint("Take a newer release of it, or the cluster's v1 form: %s", fromCluster)
	}
	data, err := json.Marshal(item.Value)
	if err == nil {
		err = json.Unmarshal(data, &d.crd)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return d, d.problem("this CRD is malformed: %s cannot be of the type %s", mismatch.Field, mismatch.Value)
	}
	if err == nil {
		d.served, err = typegen.KindsOf([]typegen.CRD{d.crd})
	}
	if plural := d.crd.Spec.Names.Plural; err == nil && !pluralName.MatchString(plural) {
		err = fmt.Errorf("spec.names.plural is %q, which is not the name of a resource", plural)
	}
	switch {
	case err == nil:
		return d, nil
	case d.hasTemplatedName():
		return d, d.problem("%v", err).WithHint(helmHint)
	default:
		return d, d.problem("%v", err)
	}
}

// hasTemplatedName reports whether one of the CRD's names is still a Helm expression.
func (d Definition) hasTemplatedName() bool {
	spec := d.crd.Spec
	names := []string{d.crd.APIVersion, d.crd.Kind, d.crd.Metadata.Name, spec.Group, spec.Names.Kind, spec.Names.Plural}
	for _, version := range spec.Versions {
		names = append(names, version.Name)
	}
	return slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, "{{") })
}
