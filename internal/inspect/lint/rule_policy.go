package lint

import (
	"context"
	"fmt"
	"slices"

	"fleetgen/internal/fleet/tree"
	"fleetgen/internal/inspect/lint/rulenames"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/policy"
	"fleetgen/internal/kube/secret"
)

const inOtherEnv = "another env renders it, and only a cluster table can say that the two share a cluster"

// boundPolicy is a policy with one of its bindings.
type boundPolicy struct {
	*policy.Policy
	binding *policy.Binding
	origin  string // a sentence that says where the policy is
	// doubt says why the policy may not be in the object's cluster, if it may not.
	doubt string
}

// renderedPolicies is what the fleet's objects of the two kinds hold. Those that are broken are nil.
type renderedPolicies struct {
	policies map[*object]*policy.Policy
	bindings map[*object]*policy.Binding
}

// filedPolicies is what the policy files hold, by document. Those that are broken are nil.
type filedPolicies struct {
	documents []policyDocument
	policies  []*policy.Policy
	bindings  []*policy.Binding
}

func startPolicies(c *cluster) check {
	rendered := renderedPolicies{map[*object]*policy.Policy{}, map[*object]*policy.Binding{}}
	for _, o := range c.objects {
		switch {
		case o.is(policy.Group, policy.Kind):
			rendered.policies[o], _ = c.compiled.policies.Compile(o.Object, policy.InCluster)
		case o.is(policy.Group, policy.BindingKind):
			rendered.bindings[o], _ = policy.ReadBinding(o.Object, policy.InCluster)
		}
	}
	documents := *c.input.policies
	filed := filedPolicies{documents, make([]*policy.Policy, len(documents)), make([]*policy.Binding, len(documents))}
	for i, document := range documents {
		if document.kind == policy.Kind {
			filed.policies[i], _ = c.compiled.policies.Compile(document.Object, policy.InFile)
		} else {
			filed.bindings[i], _ = policy.ReadBinding(document.Object, policy.InFile)
		}
	}
	return func(o *object, c *cluster) []flaw {
		inCluster, missing := rendered.governing(o, c)
		return append(missing, applyPolicies(o, c, slices.Concat(filed.governing(o.leaf.ID), inCluster))...)
	}
}

func applyPolicies(o *object, c *cluster, policies []boundPolicy) (flaws []flaw) {
	if len(policies) == 0 {
		return nil
	}
	leaf := policy.Leaf{App: o.leaf.App, Env: o.leaf.Env, Cluster: o.leaf.Cluster, Labels: o.leaf.ClusterLabels}
	placed, definition := c.placed(o)
	request := policy.NewRequest(placed, c.seenFrom(o), leaf)
	if definition != nil {
		request.Define(definition.Plural, definition.Namespaced())
	}
	if o.release != nil { // a chart can put a password into any field
		_, inApplication := secret.Mask(o.application.Object, nil, o.application.Fields)
		request.HoldsSecrets = inApplication || o.release.hasSecretValues
	}
	for _, bound := range policies {
		// CEL's budget of cost bounds the time.
		for _, objection := range bound.Judge(context.Background(), bound.binding, request) {
			flaws = append(flaws, bound.flaw(o, objection))
		}
	}
	return flaws
}

func (b boundPolicy) flaw(o *object, objection policy.Objection) flaw {
	switch {
	case b.doubt != "":
		return notEvaluated(b.Name, b.doubt)
	case objection.Need != 0 && objection.Expression != "":
		return notEvaluated(b.Name, fmt.Sprintf("%s needs %s", objection.Expression, objection.Need))
	case objection.Need != 0:
		return notEvaluated(b.Name, fmt.Sprintf("it needs %s", objection.Need))
	}
	found := objectionFlaw(o, objection)
	found.rule = rulenames.OfPolicy(b.Name)
	found.remedy = b.origin
	return found
}

func objectionFlaw(o *object, objection policy.Objection) flaw {
	found := flaw{field: objection.Field, message: fmt.Sprintf("%s: %s", o, objection.Message)}
	found.severity = rulenames.Warning
	if objection.Denies {
		found.severity = rulenames.Error
	}
	return found
}

func notEvaluated(name, reason string) flaw {
	found := notChecked("policy "+name, "not evaluated, since "+reason)
	found.rule = rulenames.OfPolicy(name)
	return found
}

// governing lists the policies of the files above a leaf. One that has no binding there denies.
func (f filedPolicies) governing(leaf tree.ID) (bound []boundPolicy) {
	for i, document := range f.documents {
		if f.policies[i] == nil || !document.scope.Matches(leaf) {
			continue
		}
		hasBinding := false
		for j, other := range f.documents {
			if other.kind != policy.BindingKind || manifest.TextAt(other.Fields, "spec", "policyName") != document.ID.Name ||
				!other.scope.Matches(leaf) {
				continue
			}
			hasBinding = true
			if f.bindings[j] != nil {
				bound = append(bound, boundPolicy{Policy: f.policies[i], binding: f.bindings[j], origin: document.origin})
			}
		}
		if !hasBinding {
			bound = append(bound, boundPolicy{Policy: f.policies[i], binding: policy.DenyAll, origin: document.origin})
		}
	}
	return bound
}

// governing lists the policies that are bound in an object's cluster, and says which of those it cannot apply.
func (r renderedPolicies) governing(o *object, c *cluster) (bound []boundPolicy, missing []flaw) {
	if o.isLeafApplication() && !o.leaf.Application.InCluster {
		return nil, nil // it goes to Argo CD's cluster
	}
	for _, bindingObject := range c.byKind[policy.BindingKind] {
		binding, isBinding := r.bindings[bindingObject]
		if !isBinding || nearest(o, c.byKind[policy.BindingKind], bindingObject.ID) != bindingObject {
			continue
		}
		name := bindingObject.text("spec", "policyName")
		source := nearest(o, c.byKind[policy.Kind], manifest.ID{Group: policy.Group, Kind: policy.Kind, Name: name})
		switch {
		case source == nil:
			missing = append(missing, notEvaluated(name, "the fleet renders only its binding"))
		case binding == nil || r.policies[source] == nil:
			missing = append(missing, notEvaluated(name, "it or its binding is not valid"))
		default:
			each := boundPolicy{r.policies[source], binding, "The fleet deploys this policy to the cluster.", ""}
			if !o.sharesClusterWith(source) || !o.sharesClusterWith(bindingObject) {
				each.doubt = inOtherEnv
			}
			bound = append(bound, each)
		}
	}
	return bound, missing
}

// nearest finds an object that has no namespace. It prefers one that is sure to be in o's cluster.
func nearest(o *object, candidates []*object, id manifest.ID) (found *object) {
	for _, other := range candidates {
		if other.ID.Group != id.Group || other.ID.Name != id.Name {
			continue
		}
		if o.sharesClusterWith(other) {
			return other
		}
		found = other
	}
	return found
}
