package builtin

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"fleetgen/internal/pkl/typegen"
)

// Corrections lists, as "module.Class.field", where the server's validation differs from its OpenAPI.
// The conformance tests hold every entry against a real server.
type Corrections struct {
	// Required fields are refused when absent.
	Required []string
	// NonEmpty lists are refused when absent or empty.
	NonEmpty []string
	// Optional fields are said to be required, but the server does without them.
	Optional []string
	// Blankable enums also take "", which means "any".
	Blankable []string
}

// KnownCorrections returns the corrections that the generated types include.
func KnownCorrections() Corrections {
	return Corrections{
		Required: strings.Fields(`
			admissionregistration.ValidatingAdmissionPolicy.spec
			admissionregistration.ValidatingAdmissionPolicyBinding.spec
			admissionregistration.ValidatingAdmissionPolicyBindingSpec.policyName
			admissionregistration.ValidatingAdmissionPolicySpec.matchConstraints
			apiextensions.CustomResourceDefinitionVersion.schema
			apiextensions.CustomResourceValidation.openAPIV3Schema
			apiregistration.APIService.spec
			apps.DaemonSet.spec apps.Deployment.spec apps.ReplicaSet.spec apps.StatefulSet.spec
			apps.ReplicaSetSpec.template
			autoscaling.HorizontalPodAutoscaler.spec
			batch.CronJob.spec batch.Job.spec batch.JobTemplateSpec.spec
			core.ConfigMapEnvSource.name core.ConfigMapKeySelector.name core.ConfigMapVolumeSource.name
			core.SecretEnvSource.name core.SecretKeySelector.name core.SecretVolumeSource.secretName
			core.Container.image core.Pod.spec core.PodTemplateSpec.spec core.Service.spec
			core.PersistentVolume.spec core.PersistentVolumeSpec.capacity
			core.PersistentVolumeClaim.spec core.PersistentVolumeClaimSpec.resources
			core.VolumeResourceRequirements.requests
			networking.Ingress.spec networking.IngressServiceBackend.port
			networking.IngressClass.spec networking.IngressClassSpec.controller
			storage.VolumeAttributesClass.parameters`),
		NonEmpty: strings.Fields(`
			admissionregistration.MutatingWebhook.admissionReviewVersions
			admissionregistration.ValidatingWebhook.admissionReviewVersions
			admissionregistration.ValidatingAdmissionPolicyBindingSpec.validationActions
			apiextensions.CustomResourceDefinitionSpec.versions
			core.NodeSelector.nodeSelectorTerms core.PodSpec.containers
			core.PersistentVolumeClaimSpec.accessModes core.PersistentVolumeSpec.accessModes
			discovery.Endpoint.addresses networking.HTTPIngressRuleValue.paths rbac.PolicyRule.verbs`),
		Optional: strings.Fields(`
			batch.PodFailurePolicyOnPodConditionsPattern.status
			core.HTTPHeader.value discovery.EndpointSlice.endpoints rbac.RoleRef.apiGroup`),
		Blankable: strings.Fields(`core.Toleration.effect core.Toleration.operator`),
	}
}

// unwritable lists the fields that only the server sets, or that it refuses in a manifest.
const unwritable = `
	meta.ObjectMeta.creationTimestamp meta.ObjectMeta.deletionGracePeriodSeconds
	meta.ObjectMeta.deletionTimestamp meta.ObjectMeta.generation meta.ObjectMeta.managedFields
	meta.ObjectMeta.resourceVersion meta.ObjectMeta.selfLink meta.ObjectMeta.uid
	core.PersistentVolumeClaim.status core.PodSpec.ephemeralContainers`

// correctFields applies the corrections. One that names no field is an error, so none can go stale.
func correctFields(schemas map[string]*typegen.Schema) error {
	known := KnownCorrections()
	for _, correction := range []struct {
		fields []string
		apply  func(owner *typegen.Schema, name string)
	}{
		{slices.Concat(known.Required, known.NonEmpty), func(owner *typegen.Schema, name string) {
			owner.Required = append(owner.Required, name)
		}},
		{known.NonEmpty, func(owner *typegen.Schema, name string) { owner.Properties[name].MinItems = 1 }},
		{known.Optional, func(owner *typegen.Schema, name string) {
			owner.Required = slices.DeleteFunc(owner.Required, func(required string) bool { return required == name })
		}},
		{known.Blankable, func(owner *typegen.Schema, name string) {
			owner.Properties[name].Enum = append(owner.Properties[name].Enum, json.RawMessage(`""`))
		}},
		{strings.Fields(unwritable), func(owner *typegen.Schema, name string) { delete(owner.Properties, name) }},
	} {
		for _, field := range correction.fields {
			dot := strings.LastIndex(field, ".")
			owner, name := schemas[field[:dot]], field[dot+1:]
			if owner == nil || owner.Properties[name] == nil {
				return fmt.Errorf("cannot correct %s: the server has no such field", field)
			}
			correction.apply(owner, name)
		}
	}
	return nil
}

// correctTypes spells out the types that decode themselves, of which the OpenAPI says too little.
func correctTypes(schemas map[string]*typegen.Schema) error {
	props := &typegen.Schema{Ref: refPrefix + "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps"}
	propsOr := func(other *typegen.Schema) typegen.Schema {
		return typegen.Schema{Alternatives: []*typegen.Schema{props, other}}
	}
	for name, schema := range map[string]typegen.Schema{
		"api.Quantity":                         {Format: typegen.FormatQuantity},
		"apiextensions.JSONSchemaPropsOrArray": propsOr(&typegen.Schema{Type: "array", Items: props}),
		"apiextensions.JSONSchemaPropsOrBool":  propsOr(&typegen.Schema{Type: "boolean"}),
		"apiextensions.JSONSchemaPropsOrStringArray": propsOr(
			&typegen.Schema{Type: "array", Items: &typegen.Schema{Type: "string"}}),
	} {
		if schemas[name] == nil {
			return fmt.Errorf("cannot correct %s: the server has no such type", name)
		}
		*schemas[name] = schema
	}
	return nil
}
