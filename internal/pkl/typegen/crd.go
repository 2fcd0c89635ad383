package typegen

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// CRD is the part of a CustomResourceDefinition that decides its types.
// It decodes from JSON, and so from YAML with sigs.k8s.io/yaml.
type CRD struct {
	APIVersion string
	Kind       string
	Metadata   struct{ Name string }
	Spec       struct {
		Group    string
		Scope    string
		Names    struct{ Kind, Plural string }
		Versions []CRDVersion
	}
}

// CRDVersion is one entry of a CRD's spec.versions.
type CRDVersion struct {
	Name    string
	Served  bool
	Storage bool
	Schema  struct{ OpenAPIV3Schema *Schema }
}

const crdAPIVersion = "apiextensions.k8s.io/v1"

// These become file and class names, so they are held to Kubernetes' own alphabet.
var (
	groupOrVersion = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]*$`)
	kindName       = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]*$`)
)

var toUnderscores = strings.NewReplacer(".", "_", "-", "_")

// KindsOf returns every served version of the CRDs, in order.
// Each group and version gets a module, such as example_com_v1.
func KindsOf(crds []CRD) ([]Kind, error) {
	var kinds []Kind
	seen := map[string]bool{}
	for _, crd := range crds {
		served, err := crd.servedKinds()
		if err != nil {
			return nil, fmt.Errorf("%s %q: %w", crd.Kind, crd.Metadata.Name, err)
		}
		for _, kind := range served {
			id := kind.APIVersion + " " + kind.Kind
			if seen[id] {
				return nil, fmt.Errorf("%s is defined twice; keep one definition", id)
			}
			seen[id] = true
		}
		kinds = append(kinds, served...)
	}
	return kinds, nil
}

func (crd CRD) servedKinds() ([]Kind, error) {
	spec := crd.Spec
	switch {
	case crd.Kind != "CustomResourceDefinition":
		return nil, errors.New("it is not a CustomResourceDefinition")
	case crd.APIVersion != crdAPIVersion:
		return nil, fmt.Errorf("its apiVersion is %q; convert it to %s", crd.APIVersion, crdAPIVersion)
	case !groupOrVersion.MatchString(spec.Group):
		return nil, fmt.Errorf("spec.group is %q, which is not an API group", spec.Group)
	case !kindName.MatchString(spec.Names.Kind):
		return nil, fmt.Errorf("spec.names.kind is %q, which is not a kind", spec.Names.Kind)
	}
	var kinds []Kind
	for _, version := range spec.Versions {
		switch {
		case !version.Served:
			continue
		case !groupOrVersion.MatchString(version.Name):
			return nil, fmt.Errorf("%q is not the name of a version", version.Name)
		case version.Schema.OpenAPIV3Schema == nil:
			return nil, fmt.Errorf("version %s has no schema.openAPIV3Schema", version.Name)
		}
		kinds = append(kinds, Kind{
			Module:        toUnderscores.Replace(spec.Group + "_" + version.Name),
			APIVersion:    spec.Group + "/" + version.Name,
			Kind:          spec.Names.Kind,
			Schema:        version.Schema.OpenAPIV3Schema,
			ClusterScoped: spec.Scope == "Cluster",
		})
	}
	if len(kinds) == 0 {
		return nil, errors.New("none of its versions is served")
	}
	return kinds, nil
}
