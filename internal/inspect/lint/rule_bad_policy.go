package lint

import (
	"fleetgen/internal/kube/policy"
	"fleetgen/internal/kube/validate"
	"fleetgen/internal/kube/violation"
)

// badPolicy judges the policies and bindings that the fleet renders.
func badPolicy(o *object, c *cluster) []flaw {
	var faults []violation.Violation
	switch {
	case o.is(policy.Group, policy.Kind):
		_, faults = c.compiled.policies.Compile(o.Object, policy.InCluster)
	case o.is(policy.Group, policy.BindingKind):
		_, faults = policy.ReadBinding(o.Object, policy.InCluster)
	}
	if len(faults) == 0 {
		return nil
	}
	if invalid, _ := validate.Object(o.Object, validate.Options{}); len(invalid) > 0 {
		return nil // invalid-object says so
	}
	return flawsOf(o, faults)
}
