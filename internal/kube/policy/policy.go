// Package policy judges objects as a cluster's admission does: by ValidatingAdmissionPolicies and by Pod Security.
package policy

import (
	"encoding/json"
	"sync"

	admission "k8s.io/api/admissionregistration/v1"

	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/validate"
	"fleetgen/internal/kube/violation"
)

// The API group and the kinds of policies and bindings.
const (
	Group       = admission.GroupName
	Kind        = "ValidatingAdmissionPolicy"
	BindingKind = "ValidatingAdmissionPolicyBinding"
)

// Origin says where a policy comes from.
type Origin int

// The origins.
const (
	InCluster Origin = iota // it is deployed
	InFile                  // it is in a policy file, so it sees the variable `fleet`
)

// Policy is a compiled ValidatingAdmissionPolicy. It is safe for concurrent use.
type Policy struct {
	Name string

	spec    admission.ValidatingAdmissionPolicySpec
	match   matcher
	program *program
}

// Binding is a ValidatingAdmissionPolicyBinding.
type Binding struct {
	denies bool
	match  matcher
	params *admission.ParamRef
}

// DenyAll is the binding that a policy in a file has if it is given none.
var DenyAll = &Binding{denies: true}

// Compiler compiles each distinct policy once. The zero value is ready, and is safe for concurrent use.
type Compiler struct {
	mutex  sync.Mutex
	byText map[source]compiled
}

type source struct {
	name, spec string
	origin     Origin
}

type compiled struct {
	policy *Policy
	faults []violation.Violation
}

// Compile returns a policy, or else what is wrong with it.
func (c *Compiler) Compile(object manifest.Object, origin Origin) (*Policy, []violation.Violation) {
	typed, faults := validate.Decode[admission.ValidatingAdmissionPolicy](object.Fields)
	if len(faults) > 0 {
		return nil, faults
	}
	spec, _ := json.Marshal(typed.Spec) // it was JSON
	key := source{typed.Name, string(spec), origin}

	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.byText == nil {
		c.byText = map[source]compiled{}
	}
	result, known := c.byText[key]
	if !known {
		result = compile(object, typed, origin)
		c.byText[key] = result
	}
	return result.policy, result.faults
}

func compile(object manifest.Object, typed *admission.ValidatingAdmissionPolicy, origin Origin) compiled {
	check := &checker{object: object}
	check.policy(typed, origin)
	policy := &Policy{
		Name:    typed.Name,
		spec:    typed.Spec,
		match:   check.matcher("spec.matchConstraints", typed.Spec.MatchConstraints, origin),
		program: compileProgram(&typed.Spec, origin, check),
	}
	if check.faults != nil {
		return compiled{faults: check.faults}
	}
	return compiled{policy: policy}
}

// ReadBinding returns a binding, or else what is wrong with it.
func ReadBinding(object manifest.Object, origin Origin) (*Binding, []violation.Violation) {
	typed, faults := validate.Decode[admission.ValidatingAdmissionPolicyBinding](object.Fields)
	if len(faults) > 0 {
		return nil, faults
	}
	check := &checker{object: object}
	binding := &Binding{
		denies: check.binding(typed),
		match:  check.matcher("spec.matchResources", typed.Spec.MatchResources, origin),
		params: typed.Spec.ParamRef,
	}
	if check.faults != nil {
		return nil, check.faults
	}
	return binding, nil
}
