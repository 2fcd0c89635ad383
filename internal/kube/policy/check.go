package policy

import (
	"fmt"
	"path"
	"slices"
	"strings"

	admission "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/violation"
)

// checker collects what is wrong with a policy or a binding. Most such mistakes would make it match nothing.
type checker struct {
	object manifest.Object
	faults []violation.Violation
}

func (c *checker) fault(field, format string, args ...any) {
	path := violation.PathOf(field, c.object.Fields)
	c.faults = append(c.faults, violation.Violation{Field: path, Message: fmt.Sprintf(format, args...)})
}

func (c *checker) require(field string, present bool) {
	if !present {
		c.fault(field, "is required")
	}
}

// oneOf passes over a value that is absent.
func oneOf[T ~string](c *checker, field string, value *T, allowed ...string) {
	if value != nil && !slices.Contains(allowed, string(*value)) {
		c.fault(field, "must be one of %s", strings.Join(allowed, ", "))
	}
}

// entries checks a list in which * stands for all.
func entries[T ~string](c *checker, field string, list []T) {
	c.require(field, len(list) > 0)
	if len(list) > 1 && slices.Contains(list, "*") {
		c.fault(field, "cannot have other entries beside *")
	}
}

func (c *checker) name(field, name string) {
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		c.fault(field, "must be made of lower-case letters, digits, dashes and dots")
	}
}

func (c *checker) policy(policy *admission.ValidatingAdmissionPolicy, origin Origin) {
	spec := &policy.Spec
	c.name("metadata.name", policy.Name)
	oneOf(c, "spec.failurePolicy", spec.FailurePolicy, "Fail", "Ignore")
	c.require("spec.matchConstraints.resourceRules",
		spec.MatchConstraints != nil && len(spec.MatchConstraints.ResourceRules) > 0)
	c.require("spec.validations", len(spec.Validations) > 0 || origin == InCluster && len(spec.AuditAnnotations) > 0)
	if spec.ParamKind != nil {
		if len(validation.IsDNS1035Label(path.Base(spec.ParamKind.APIVersion))) > 0 {
			c.fault("spec.paramKind.apiVersion", "must be an API version, such as v1 or example.com/v1")
		}
		if len(validation.IsDNS1035Label(strings.ToLower(spec.ParamKind.Kind))) > 0 {
			c.fault("spec.paramKind.kind", "must be a kind, such as ConfigMap")
		}
	}
	for i, condition := range spec.MatchConditions {
		field := fmt.Sprintf("spec.matchConditions[%d].name", i)
		sameName := func(other admission.MatchCondition) bool { return other.Name == condition.Name }
		if len(validation.IsQualifiedName(condition.Name)) > 0 || slices.ContainsFunc(spec.MatchConditions[:i], sameName) {
			c.fault(field, "must be a name of its own, such as is-prod")
		}
	}
	for i, rule := range spec.Validations {
		field := fmt.Sprintf("spec.validations[%d]", i)
		oneOf(c, field+".reason", rule.Reason, "Forbidden", "Invalid", "RequestEntityTooLarge")
		if strings.ContainsAny(strings.TrimSpace(rule.Message), "\r\n") {
			c.fault(field+".message", "must be one line")
		}
	}
}

func (c *checker) binding(binding *admission.ValidatingAdmissionPolicyBinding) (denies bool) {
	spec := &binding.Spec
	c.name("metadata.name", binding.Name)
	c.name("spec.policyName", spec.PolicyName)
	c.require("spec.validationActions", len(spec.ValidationActions) > 0)
	for i, action := range spec.ValidationActions {
		oneOf(c, fmt.Sprintf("spec.validationActions[%d]", i), &action, "Deny", "Warn", "Audit")
		if slices.Contains(spec.ValidationActions[:i], action) {
			c.fault(fmt.Sprintf("spec.validationActions[%d]", i), "is given twice")
		}
	}
	denies = slices.Contains(spec.ValidationActions, admission.Deny)
	if denies && slices.Contains(spec.ValidationActions, admission.Warn) {
		c.fault("spec.validationActions", "cannot have both Deny and Warn")
	}
	if params := spec.ParamRef; params != nil {
		if (params.Name == "") == (params.Selector == nil) {
			c.fault("spec.paramRef", "must have either a name or a selector")
		}
		c.selector("spec.paramRef.selector", params.Selector)
		c.require("spec.paramRef.parameterNotFoundAction", params.ParameterNotFoundAction != nil)
		oneOf(c, "spec.paramRef.parameterNotFoundAction", params.ParameterNotFoundAction, "Allow", "Deny")
	}
	return denies
}

func (c *checker) matcher(field string, match *admission.MatchResources, origin Origin) matcher {
	if match == nil {
		return matcher{}
	}
	oneOf(c, field+".matchPolicy", match.MatchPolicy, "Equivalent", "Exact")
	for i, rule := range match.ResourceRules {
		c.rule(fmt.Sprintf("%s.resourceRules[%d]", field, i), rule, origin)
	}
	for i, rule := range match.ExcludeResourceRules {
		c.rule(fmt.Sprintf("%s.excludeResourceRules[%d]", field, i), rule, origin)
	}
	if origin == InFile && len(match.ResourceRules) > 0 && !slices.ContainsFunc(match.ResourceRules, coversCreate) {
		c.fault(field+".resourceRules[0].operations", "must include CREATE, as which lint judges every object")
	}
	return matcher{
		rules:      match.ResourceRules,
		exclusions: match.ExcludeResourceRules,
		exact:      match.MatchPolicy != nil && *match.MatchPolicy == admission.Exact,
		namespaces: c.selector(field+".namespaceSelector", match.NamespaceSelector),
		objects:    c.selector(field+".objectSelector", match.ObjectSelector),
	}
}

func (c *checker) rule(field string, rule admission.NamedRuleWithOperations, origin Origin) {
	entries(c, field+".apiGroups", rule.APIGroups)
	entries(c, field+".apiVersions", rule.APIVersions)
	entries(c, field+".operations", rule.Operations)
	c.require(field+".resources", len(rule.Resources) > 0)
	if slices.Contains(rule.APIVersions, "") || slices.Contains(rule.Resources, "") {
		c.fault(field, "cannot name an empty version or resource")
	}
	oneOf(c, field+".scope", rule.Scope, "Cluster", "Namespaced", "*")
	for i, operation := range rule.Operations {
		oneOf(c, fmt.Sprintf("%s.operations[%d]", field, i), &operation, "CREATE", "UPDATE", "DELETE", "CONNECT", "*")
	}
	if origin == InCluster {
		return // the server accepts any names
	}
	for i, group := range rule.APIGroups {
		if group == "core" || group == "v1" || strings.Contains(group, "/") {
			c.fault(fmt.Sprintf("%s.apiGroups[%d]", field, i), `must be a group without its version, such as apps or ""`)
		}
	}
	mayBeCustom := slices.ContainsFunc(rule.APIGroups, func(group string) bool {
		return group == "*" || strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io")
	})
	for i, resource := range rule.Resources {
		name, _, _ := strings.Cut(resource, "/")
		if name != strings.ToLower(name) || name != "*" && !mayBeCustom && !strings.HasSuffix(name, "s") {
			c.fault(fmt.Sprintf("%s.resources[%d]", field, i), "must be a plural in lower case, such as deployments")
		}
	}
}

// selector returns no requirements for a selector that is absent, which selects everything.
func (c *checker) selector(field string, selector *metav1.LabelSelector) labels.Requirements {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil {
		c.fault(field, "is no valid selector: %v", err)
		return nil
	}
	requirements, _ := parsed.Requirements()
	return requirements
}
