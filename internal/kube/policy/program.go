package policy

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types/ref"
	admission "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/util/version"
	plugin "k8s.io/apiserver/pkg/admission/plugin/cel"
	servercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"fleetgen/internal/kube/manifest"
)

const fleetVariable = "fleet"

var errOverBudget = errors.New("the policy's expressions cost more than the server allows")

// program is a policy's CEL.
type program struct {
	compiler    *plugin.CompositedCompiler // it holds the variables
	conditions  []*expression
	validations []*expression
	messages    []*expression // for each validation; nil where it has none
	annotations []*expression
}

type expression struct {
	field, name, text string
	returns           []*cel.Type
	program           cel.Program
}

func (e *expression) GetExpression() string    { return e.text }
func (e *expression) GetName() string          { return e.name }
func (e *expression) ReturnTypes() []*cel.Type { return e.returns }

var clusterEnvironment = sync.OnceValues(func() (*environment.EnvSet, error) {
	return environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()), nil
})

// fileEnvironment gives `fleet` a type, so that a mistyped field does not compile.
var fileEnvironment = sync.OnceValues(func() (*environment.EnvSet, error) {
	text := servercel.StringType
	fields := map[string]*servercel.DeclField{}
	for name, of := range map[string]*servercel.DeclType{
		"app": text, "env": text, "cluster": text, "labels": servercel.NewMapType(text, text, -1),
	} {
		fields[name] = servercel.NewDeclField(name, of, true, nil, nil)
	}
	leaf := servercel.NewObjectType("fleetgen.Leaf", fields)
	base, _ := clusterEnvironment()
	return base.Extend(environment.VersionedOptions{
		IntroducedVersion: version.MajorMinor(1, 0),
		EnvOptions:        []cel.EnvOption{cel.Variable(fleetVariable, leaf.CelType())},
		DeclTypes:         []*servercel.DeclType{leaf},
	})
})

func newCompiler(origin Origin) (*plugin.CompositedCompiler, error) {
	newEnvironment := clusterEnvironment
	if origin == InFile {
		newEnvironment = fileEnvironment
	}
	set, err := newEnvironment()
	if err != nil {
		return nil, err
	}
	return plugin.NewCompositedCompiler(set)
}

func compileProgram(spec *admission.ValidatingAdmissionPolicySpec, origin Origin, check *checker) *program {
	compiler, err := newCompiler(origin)
	if err != nil {
		check.fault("spec", "cannot be compiled: %v", err)
		return nil
	}
	declared := plugin.OptionalVariableDeclarations{HasParams: spec.ParamKind != nil, HasAuthorizer: true}
	compile := func(field string, index int, text string, returns ...*cel.Type) *expression {
		e := &expression{field: fmt.Sprintf(field, index), text: text, returns: returns}
		e.keep(compiler.CompileCELExpression(e, declared, environment.StoredExpressions), check)
		return e
	}
	p := &program{compiler: compiler}
	// Conditions come first, since they may not use the variables.
	for i, condition := range spec.MatchConditions {
		e := compile("spec.matchConditions[%d].expression", i, condition.Expression, cel.BoolType)
		p.conditions = append(p.conditions, e)
	}
	for i, variable := range spec.Variables {
		field := fmt.Sprintf("spec.variables[%d]", i)
		check.require(field+".name", variable.Name != "")
		e := &expression{field: field + ".expression", name: variable.Name, text: variable.Expression}
		e.returns = []*cel.Type{cel.AnyType}
		e.keep(compiler.CompileAndStoreVariable(e, declared, environment.StoredExpressions), check)
	}
	for i, rule := range spec.Validations {
		p.validations = append(p.validations, compile("spec.validations[%d].expression", i, rule.Expression, cel.BoolType))
	}
	for i, annotation := range spec.AuditAnnotations {
		e := compile("spec.auditAnnotations[%d].valueExpression", i, annotation.ValueExpression, cel.StringType, cel.NullType)
		p.annotations = append(p.annotations, e)
	}
	declared.HasAuthorizer = false
	p.messages = make([]*expression, len(spec.Validations))
	for i, rule := range spec.Validations {
		if rule.MessageExpression != "" {
			p.messages[i] = compile("spec.validations[%d].messageExpression", i, rule.MessageExpression, cel.StringType)
		}
	}
	return p
}

func (e *expression) keep(result plugin.CompilationResult, check *checker) {
	e.program = result.Program
	switch {
	case strings.TrimSpace(e.text) == "":
		check.require(e.field, false)
	case result.Error != nil:
		// The further lines draw the expression.
		reason, _, _ := strings.Cut(result.Error.Detail, "\n")
		check.fault(e.field, "does not compile: %s", strings.TrimPrefix(reason, "compilation failed: ERROR: <input>:"))
	}
}

// run is one evaluation of some of a policy's expressions, which share its variables and a budget.
// The plugin's own evaluator has no place for `fleet`, nor for values that are unknown.
type run struct {
	ctx    plugin.CompositionContext
	names  map[string]manifest.Value
	budget int64
}

func (p *program) start(ctx context.Context, names map[string]manifest.Value, budget int64) *run {
	r := &run{ctx: p.compiler.CreateContext(ctx), names: names, budget: budget}
	names[plugin.VariableVarName] = r.ctx.Variables(names)
	return r
}

func (r *run) evaluate(e *expression) (ref.Val, error) {
	value, details, err := e.program.ContextEval(r.ctx, r.names)
	r.budget -= r.ctx.GetAndResetCost()
	if cost := details.ActualCost(); cost != nil {
		r.budget -= int64(min(*cost, 1<<40))
	}
	if r.budget < 0 {
		return nil, errOverBudget
	}
	return value, err
}
