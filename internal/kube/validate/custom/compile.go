package custom

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/environment"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// Schema is one version of a CRD, compiled.
type Schema struct {
	namespaced   bool
	prunes       bool // only a CRD from before v1 can turn that off
	subresources apiextensionsv1.CustomResourceSubresources
	structure    *structural.Structural
	values       validation.SchemaValidator
	rules        *cel.Validator // nil if there are none

	fixedMessages map[string]bool   // of the rules
	ruleWords     secret.Vocabulary // what a computed message may say
}

func compile(d *Definition, source manifest.Value) (*Schema, error) {
	props, subresources, err := decodeVersion(source)
	if err != nil {
		return nil, err
	}
	s := &Schema{
		namespaced:    d.Namespaced(),
		prunes:        manifest.At(d.spec, "preserveUnknownFields") != true,
		subresources:  subresources,
		fixedMessages: map[string]bool{},
	}
	if s.structure, err = structural.NewStructural(props); err != nil {
		return nil, err
	}
	root := field.NewPath("openAPIV3Schema")
	if faults := structural.ValidateStructural(root, s.structure); len(faults) > 0 {
		return nil, faults[0]
	}
	// The structure shares its defaults with props, and pruning changes them.
	s.structure = s.structure.DeepCopy()
	if err := defaulting.PruneDefaults(s.structure); err != nil {
		return nil, err
	}
	var openAPI spec.Schema
	if err := validation.ConvertJSONSchemaPropsWithPostProcess(props, &openAPI, dropNewFormat); err != nil {
		return nil, err
	}
	s.values = validation.NewSchemaValidatorFromOpenAPI(&openAPI)
	s.ruleWords.AddWords(evaluationWords)
	if err := s.readRules(root, s.structure, true); err != nil {
		return nil, err
	}
	s.rules = cel.NewValidator(s.structure, true, celconfig.PerCallLimit)
	return s, nil
}

// dropNewFormat keeps only a format that every cluster checks. Kubernetes 1.34 still ignores those of numbers.
func dropNewFormat(node *spec.Schema) error {
	if node.Type.Contains("integer") || node.Type.Contains("number") {
		node.Format = ""
	}
	return validation.StripUnsupportedFormatsPostProcessorForVersion(version.MajorMinor(1, 0))(node)
}

func decodeVersion(
	source manifest.Value,
) (*apiextensions.JSONSchemaProps, apiextensionsv1.CustomResourceSubresources, error) {
	var decoded struct {
		Schema       apiextensionsv1.CustomResourceValidation   `json:"schema"`
		Subresources apiextensionsv1.CustomResourceSubresources `json:"subresources"`
	}
	data, err := json.Marshal(trimVersion(source))
	if err == nil {
		err = kubejson.Unmarshal(data, &decoded)
	}
	if err == nil && decoded.Schema.OpenAPIV3Schema == nil {
		err = errors.New("it has no schema.openAPIV3Schema")
	}
	props := &apiextensions.JSONSchemaProps{}
	if err == nil {
		convert := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps
		err = convert(decoded.Schema.OpenAPIV3Schema, props, nil)
	}
	return props, decoded.Subresources, err
}

// readRules notes the rules' words, and fails on a rule that does not compile.
// The validator keeps such a failure to itself until an object has the rule's field.
func (s *Schema) readRules(path *field.Path, node *structural.Structural, isResource bool) error {
	if node == nil {
		return nil
	}
	for _, rule := range node.XValidations {
		s.fixedMessages[strings.TrimSpace(rule.Message)] = true
		s.fixedMessages["failed rule: "+strings.TrimSpace(rule.Rule)] = true
		s.ruleWords.AddWords(rule.Rule + " " + rule.Message + " " + rule.MessageExpression)
	}
	if err := compileRules(node, isResource || node.XEmbeddedResource); err != nil {
		// CEL goes on to draw the rule, and an arrow.
		headline, _, _ := strings.Cut(err.Error(), "\n")
		return fmt.Errorf("%s: %s", path.Child("x-kubernetes-validations"), headline)
	}
	for _, name := range slices.Sorted(maps.Keys(node.Properties)) {
		if err := s.readRules(path.Child("properties").Key(name), new(node.Properties[name]), false); err != nil {
			return err
		}
	}
	if others := node.AdditionalProperties; others != nil && others.Structural != nil {
		return s.readRules(path.Child("additionalProperties"), others.Structural, false)
	}
	return s.readRules(path.Child("items"), node.Items, false)
}

func compileRules(node *structural.Structural, isResource bool) error {
	if len(node.XValidations) == 0 {
		return nil
	}
	base := environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion())
	self := model.SchemaDeclType(node, isResource)
	results, err := cel.Compile(node, self, celconfig.PerCallLimit, base, cel.StoredExpressionsEnvLoader())
	for _, result := range results {
		if fault := cmp.Or(result.Error, result.MessageExpressionError); fault != nil {
			return fault
		}
	}
	return err
}
