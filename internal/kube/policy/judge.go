package policy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	admission "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	plugin "k8s.io/apiserver/pkg/admission/plugin/cel"
	limits "k8s.io/apiserver/pkg/apis/cel"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
	"fleetgen/internal/kube/secret"
)

// Objection is a rule that an object breaks, or may break. Unlike a violation's, its message stands alone.
type Objection struct {
	Field   fieldpath.Path // the object has it; empty for the whole object
	Message string
	// Denies is false where the server only warns or audits.
	Denies bool
	// Expression is the field of the policy that objects; empty if it is no expression.
	Expression string
	// Need is not 0 if the rule could not be evaluated. There is then no Field or Message.
	Need Need
}

// exemptKinds of [Group] are never judged, so that no policy can stop its own repair.
var exemptKinds = []string{Kind, BindingKind, "MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding"}

// Judge applies a policy through one of its bindings. If ctx ends, the result means nothing.
func (p *Policy) Judge(ctx context.Context, binding *Binding, r *Request) (objections []Objection) {
	if r.object.ID.Group == Group && slices.Contains(exemptKinds, r.object.ID.Kind) {
		return nil
	}
	constrained, constraintNeed := p.match.matches(r)
	if !constrained {
		return nil
	}
	bound, bindingNeed := binding.match.matches(r)
	if !bound {
		return nil
	}
	if constraintNeed == NeedsConversion {
		return []Objection{{Need: NeedsConversion}}
	}
	objections = p.judgeWithParams(ctx, binding, r)
	// An object that passes does so whether or not the policy applies to it.
	if need := cmp.Or(constraintNeed, bindingNeed); need != 0 && len(objections) > 0 {
		return []Objection{{Need: need}}
	}
	return objections
}

func (p *Policy) judgeWithParams(ctx context.Context, binding *Binding, r *Request) (objections []Objection) {
	_, isSecret := secret.Mask(r.object, nil, r.object.Fields)
	isSecret = isSecret || r.HoldsSecrets
	j := judgement{Policy: p, request: r, denies: binding.denies, hasSecrets: isSecret}
	if p.spec.ParamKind == nil || binding.params == nil {
		return j.judge(ctx)
	}
	found, err := findParams(p.spec.ParamKind, binding.params, r)
	switch {
	case err != nil && p.ignoresFailure():
		return nil
	case err != nil:
		return []Objection{{Message: err.Error(), Denies: true}} // whatever the binding's actions
	case len(found) == 0:
		return []Objection{{Need: NeedsParams}}
	}
	for _, params := range found {
		_, areSecret := secret.Mask(params, nil, params.Fields)
		j.hasSecrets = isSecret || areSecret
		j.params = admitted(params, params.ID.Namespace != "")
		objections = append(objections, j.judge(ctx)...)
	}
	return objections
}

func (p *Policy) ignoresFailure() bool {
	return p.spec.FailurePolicy != nil && *p.spec.FailurePolicy == admission.Ignore
}

func findParams(kind *admission.ParamKind, ref *admission.ParamRef, r *Request) (found []manifest.Object, err error) {
	group := schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind).Group
	_, namespaced, guessed := r.cluster.resourceOf(group, kind.Kind)
	namespace := cmp.Or(ref.Namespace, r.object.ID.Namespace)
	if r.isNamespace() {
		namespace = cmp.Or(ref.Namespace, r.object.ID.Name)
	}
	switch {
	case !namespaced && ref.Namespace != "":
		return nil, fmt.Errorf("the binding gives its parameters a namespace, but a %s has none", kind.Kind)
	case namespaced && !guessed && namespace == "" && !r.namespaced:
		return nil, errors.New("the binding looks for its parameters in the object's namespace, but it has none")
	}
	selector, _ := metav1.LabelSelectorAsSelector(ref.Selector) // checked when it was read
	for candidate := range r.cluster(group, kind.Kind) {
		mayLackNamespace := !namespaced || guessed && manifest.TextAt(candidate.Fields, "metadata", "namespace") == ""
		inPlace := mayLackNamespace || namespace != "" && candidate.ID.Namespace == namespace
		if inPlace && (ref.Name != "" && candidate.ID.Name == ref.Name || selector.Matches(labelsOf(candidate.Fields))) {
			found = append(found, candidate)
		}
	}
	return found, nil
}

// judgement is one policy, one request and one object of parameters.
type judgement struct {
	*Policy
	request    *Request
	params     manifest.Value
	denies     bool
	hasSecrets bool // so nothing that CEL computes may be shown
}

func (j judgement) judge(ctx context.Context) (objections []Objection) {
	applies, doubt := j.meetsConditions(ctx)
	if !applies {
		return doubt
	}
	run := j.program.start(ctx, j.request.variables(j.params), limits.RuntimeCELCostBudget)
	for i, e := range j.program.validations {
		value, err := run.evaluate(e)
		switch {
		case errors.Is(err, errOverBudget):
			return j.failure(e, err)
		case err != nil:
			for _, objection := range j.failure(e, err) {
				objection.Field = j.lastRead(ctx, e)
				objections = append(objections, objection)
			}
		case needOf(value) != 0:
			objections = append(objections, Objection{Expression: e.field, Need: needOf(value)})
		case value != types.True:
			objections = append(objections,
				Objection{Field: j.lastRead(ctx, e), Message: j.message(run, i), Denies: j.denies, Expression: e.field})
		}
	}
	// An annotation that fails denies the request, whatever the binding's actions.
	j.denies = true
	run.budget = limits.RuntimeCELCostBudget
	for _, e := range j.program.annotations {
		if _, err := run.evaluate(e); err != nil {
			objections = append(objections, j.failure(e, err)...)
		}
	}
	if doubt != nil && len(objections) > 0 {
		return doubt
	}
	return objections
}

// meetsConditions lets one false condition outweigh all that fail or are unknown. Else doubt is about one of those.
func (j judgement) meetsConditions(ctx context.Context) (applies bool, doubt []Objection) {
	if len(j.program.conditions) == 0 {
		return true, nil
	}
	names := j.request.variables(j.params)
	names[plugin.NamespaceVarName] = nil // the server has not looked it up yet
	run := j.program.start(ctx, names, limits.RuntimeCELCostBudgetMatchConditions)
	var failure []Objection
	for _, e := range j.program.conditions {
		value, err := run.evaluate(e)
		switch {
		case value == types.False, err != nil && j.ignoresFailure():
			return false, nil
		case err != nil:
			failure = j.failure(e, err)
		case needOf(value) != 0:
			doubt = []Objection{{Expression: e.field, Need: needOf(value)}}
		}
	}
	switch {
	case failure != nil && doubt != nil:
		return false, doubt
	case failure != nil:
		return false, failure
	}
	return true, doubt
}

// failure is what the failurePolicy makes of an expression that ends in an error.
func (j judgement) failure(e *expression, err error) []Objection {
	if j.ignoresFailure() {
		return nil
	}
	reason := oneLine(err.Error())
	if j.hasSecrets && !errors.Is(err, errOverBudget) {
		reason = secret.Hidden
	}
	return []Objection{{Message: "an expression fails on it: " + reason, Denies: j.denies, Expression: e.field}}
}

// message falls back from the messageExpression to the message, and from that to the expression.
func (j judgement) message(run *run, index int) string {
	if e := j.program.messages[index]; e != nil && !j.hasSecrets {
		value, _ := run.evaluate(e)
		text, _ := value.(types.String)
		message := strings.TrimSpace(string(text))
		fits := len(message) <= limits.MaxEvaluatedMessageExpressionSizeBytes
		if message != "" && fits && !strings.Contains(message, "\n") {
			return message
		}
	}
	rule := j.spec.Validations[index]
	return cmp.Or(strings.TrimSpace(rule.Message), "it does not meet `"+oneLine(rule.Expression)+"`")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
