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
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/storage/names"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/violation"
)

// decoded is an object as the server has it before it validates.
type decoded struct {
	fields    map[string]manifest.Value
	metadata  *metav1.ObjectMeta
	dropped   []string
	malformed *field.Error
}

// Defaulted returns a copy of an object as admission sees it: pruned, with its defaults, and with int64 and float64
// for numbers.
func (s *Schema) Defaulted(object manifest.Object) map[string]manifest.Value {
	return s.decode(object).fields
}

// Validate returns why the server would refuse to create an object, and the fields that it would drop.
func (s *Schema) Validate(ctx context.Context, object manifest.Object) (found []violation.Violation) {
	d := s.decode(object)
	for _, path := range d.dropped {
		found = append(found, s.droppedField(violation.PathOf(path, object.Fields)))
	}
	if d.malformed != nil {
		return append(found, restate(d.malformed, object))
	}
	s.prepare(d)
	faults := slices.Concat(
		metavalidation.ValidateObjectMeta(
			d.metadata, s.namespaced, metavalidation.NameIsDNSSubdomain, field.NewPath("metadata")),
		validation.ValidateCustomResource(nil, d.fields, s.values),
		s.checkScale(d.fields),
		objectmeta.Validate(ctx, nil, d.fields, s.structure, false),
		listtype.ValidateListSetsAndMaps(nil, s.structure, d.fields),
	)
	for _, fault := range faults {
		found = append(found, restate(fault, object))
	}
	if !slices.ContainsFunc(faults, blocksRules) {
		broken, _ := s.rules.Validate(ctx, nil, s.structure, d.fields, nil, celconfig.RuntimeCELCostBudget)
		for _, fault := range broken {
			found = append(found, s.brokenRule(fault, object))
		}
	}
	return inOrder(found)
}

func (s *Schema) decode(object manifest.Object) decoded {
	d := decoded{fields: manifest.MapAt(native(object.Fields)), metadata: &metav1.ObjectMeta{}}
	options := objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true}
	metadata, found, unknown, err := objectmeta.GetObjectMetaWithOptions(d.fields, options)
	if err == nil && found {
		d.metadata = metadata
		d.dropped = unknown
		err = objectmeta.SetObjectMeta(d.fields, metadata)
	}
	if s.prunes {
		tracked := structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true}
		d.dropped = append(d.dropped, pruning.PruneWithOptions(d.fields, s.structure, true, tracked)...)
		defaulting.PruneNonNullableNullsWithoutDefaults(d.fields, s.structure)
	}
	coercion := objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true}
	d.malformed, unknown = objectmeta.CoerceWithOptions(nil, d.fields, s.structure, false, coercion)
	d.dropped = append(d.dropped, unknown...)
	if err != nil {
		d.malformed = field.Invalid(field.NewPath("metadata"), nil, err.Error())
	}
	defaulting.Default(d.fields, s.structure)
	return d
}

// prepare does what the client and the server do to a new object before it is validated.
func (s *Schema) prepare(d decoded) {
	if s.subresources.Status != nil {
		delete(d.fields, "status")
	}
	switch {
	case !s.namespaced:
		d.metadata.Namespace = ""
	case d.metadata.Namespace == "":
		d.metadata.Namespace = metav1.NamespaceDefault
	}
	if prefix := d.metadata.GenerateName; d.metadata.Name == "" && prefix != "" {
		// The server's suffix is random, and a verdict must not be.
		d.metadata.Name = prefix[:min(len(prefix), names.MaxGeneratedNameLength)] + "bcdfg"
		(&unstructured.Unstructured{Object: d.fields}).SetName(d.metadata.Name)
	}
	d.metadata.Generation = 1
	d.metadata.ManagedFields = nil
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
