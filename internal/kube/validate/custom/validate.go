package custom

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/storage/names"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/validate"
	"fleetgen/internal/kube/violation"
)

// Declares reports whether the kind has a field of this name at its top.
func (s *Schema) Declares(name string) bool {
	_, declared := s.structure.Properties[name]
	return declared
}

// Defaulted returns a copy of an object as admission sees it: pruned, with its defaults, and with int64 and float64
// for numbers.
func (s *Schema) Defaulted(object manifest.Object) map[string]manifest.Value {
	fields, _, _ := s.decode(object)
	return fields
}

// Validate returns why the server would refuse to create an object, and the fields that it would drop.
func (s *Schema) Validate(ctx context.Context, object manifest.Object) []violation.Violation {
	found := validate.Metadata(object, s.namespaced)
	fields, dropped, malformed := s.decode(object)
	for _, path := range dropped {
		found = append(found, s.droppedField(violation.PathOf(path, object.Fields)))
	}
	if malformed != nil {
		return inOrder(append(found, restate(malformed, object)))
	}
	s.prepare(fields)
	faults := slices.Concat(
		validation.ValidateCustomResource(nil, fields, s.values),
		s.checkScale(fields),
		objectmeta.Validate(ctx, nil, fields, s.structure, false),
		listtype.ValidateListSetsAndMaps(nil, s.structure, fields),
	)
	for _, fault := range faults {
		found = append(found, restate(fault, object))
	}
	if !slices.ContainsFunc(faults, blocksRules) {
		broken, _ := s.rules.Validate(ctx, nil, s.structure, fields, nil, celconfig.RuntimeCELCostBudget)
		for _, fault := range broken {
			found = append(found, s.brokenRule(fault, object))
		}
	}
	return inOrder(found)
}

// decode reads an object as the server does. malformed is about an embedded object's type or metadata.
func (s *Schema) decode(
	object manifest.Object,
) (fields map[string]manifest.Value, dropped []string, malformed *field.Error) {
	fields = manifest.MapAt(native(object.Fields))
	if s.prunes {
		tracked := structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
		dropped = pruning.PruneWithOptions(fields, s.structure, true, tracked)
		defaulting.PruneNonNullableNullsWithoutDefaults(fields, s.structure)
	}
	coercion := objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true}
	malformed, inMetadata := objectmeta.CoerceWithOptions(nil, fields, s.structure, false, coercion)
	defaulting.Default(fields, s.structure)
	return fields, append(dropped, inMetadata...), malformed
}

// prepare does what the server does to a new object before it validates it.
func (s *Schema) prepare(fields map[string]manifest.Value) {
	if s.subresources.Status != nil {
		delete(fields, "status")
	}
	metadata := manifest.MapAt(fields, "metadata")
	if prefix := manifest.TextAt(metadata, "generateName"); prefix != "" && manifest.TextAt(metadata, "name") == "" {
		// The server's suffix is random, and a verdict must not be.
		metadata["name"] = prefix[:min(len(prefix), names.MaxGeneratedNameLength)] + "xxxxx"
	}
}

// checkScale holds the fields that the scale subresource reads to its types.
func (s *Schema) checkScale(fields map[string]manifest.Value) (faults field.ErrorList) {
	scale := s.subresources.Scale
	if scale == nil {
		return nil
	}
	keysOf := func(path string) []string { return strings.Split(strings.TrimPrefix(path, "."), ".") }
	for _, keys := range [][]string{keysOf(scale.SpecReplicasPath), keysOf(scale.StatusReplicasPath)} {
		if count, _, err := unstructured.NestedInt64(fields, keys...); err != nil || count < 0 || count > math.MaxInt32 {
			const detail = "counts replicas, so it must be an integer from 0 to 2147483647"
			faults = append(faults, field.Invalid(field.NewPath(keys[0], keys[1:]...), nil, detail))
		}
	}
	if scale.LabelSelectorPath != nil {
		keys := keysOf(*scale.LabelSelectorPath)
		if _, _, err := unstructured.NestedString(fields, keys...); err != nil {
			faults = append(faults, field.Invalid(field.NewPath(keys[0], keys[1:]...), nil, "must be a selector, as text"))
		}
	}
	return faults
}

// blocksRules reports whether a fault breaks what CEL relies on: the types, and the sizes that bound its cost.
func blocksRules(fault *field.Error) bool {
	return slices.Contains([]field.ErrorType{
		field.ErrorTypeTypeInvalid, field.ErrorTypeRequired, field.ErrorTypeNotSupported,
		field.ErrorTypeTooLong, field.ErrorTypeTooMany,
	}, fault.Type)
}

// native copies a value, with numbers as they reach the server. A client sends 1.0 as 1.
func native(value manifest.Value) manifest.Value {
	switch value := value.(type) {
	case map[string]manifest.Value:
		fields := make(map[string]manifest.Value, len(value))
		for key, field := range value {
			fields[key] = native(field)
		}
		return fields
	case []manifest.Value:
		entries := make([]manifest.Value, len(value))
		for i, entry := range value {
			entries[i] = native(entry)
		}
		return entries
	case json.Number:
		if integer, err := value.Int64(); err == nil {
			return integer
		}
		number, _ := value.Float64() // out of range, it is infinite
		if number == math.Trunc(number) && math.Abs(number) < math.MaxInt64 {
			return int64(number)
		}
		return number
	}
	return value
}
