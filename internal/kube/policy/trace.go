package policy

import (
	"context"
	"regexp"
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	admission "k8s.io/api/admissionregistration/v1"
	plugin "k8s.io/apiserver/pkg/admission/plugin/cel"
	limits "k8s.io/apiserver/pkg/apis/cel"

	"fleetgen/internal/kube/fieldpath"
	"fleetgen/internal/kube/manifest"
)

// readsEveryEntry finds the macros that go on after the entry that is to blame.
var readsEveryEntry = regexp.MustCompile(`\.(map|filter|exists_one|existsOne|transform\w+)\(`)

// lastRead evaluates an expression again, to see which field it reads last. CEL stops once the result is certain,
// so that is the field that decided it.
func (j judgement) lastRead(ctx context.Context, e *expression) (last fieldpath.Path) {
	names := j.request.variables(j.params)
	names[plugin.ObjectVarName] = traced(names[plugin.ObjectVarName], nil, &last)
	_, _ = j.program.start(ctx, names, limits.RuntimeCELCostBudget).evaluate(e) // the result is known

	readsAll := func(variable admission.Variable) bool { return readsEveryEntry.MatchString(variable.Expression) }
	entry := slices.IndexFunc(last, func(step fieldpath.Step) bool { return step.Kind == fieldpath.Index })
	if entry >= 0 && (readsEveryEntry.MatchString(e.text) || slices.ContainsFunc(j.spec.Variables, readsAll)) {
		last = last[:entry]
	}
	if _, missed := last.Lookup(j.request.object.Fields); len(missed) > 0 {
		return missed[0].Path
	}
	return last
}

// traced is a value whose maps note each field that is asked for.
func traced(value manifest.Value, path fieldpath.Path, last *fieldpath.Path) manifest.Value {
	switch value := value.(type) {
	case fields:
		children := make(fields, len(value))
		for key, child := range value {
			children[key] = traced(child, path.Child(fieldpath.Step{Key: key}), last)
		}
		return tracedMap{types.NewStringInterfaceMap(types.DefaultTypeAdapter, children), path, last}
	case []manifest.Value:
		entries := make([]manifest.Value, len(value))
		for i, entry := range value {
			entries[i] = traced(entry, path.Child(fieldpath.Step{Kind: fieldpath.Index, Index: i}), last)
		}
		return entries
	}
	return value
}

type tracedMap struct {
	traits.Mapper
	path fieldpath.Path
	last *fieldpath.Path
}

func (m tracedMap) Find(key ref.Val) (ref.Val, bool) {
	if name, isText := key.(types.String); isText {
		*m.last = m.path.Child(fieldpath.Step{Key: string(name)})
	}
	return m.Mapper.Find(key)
}

func (m tracedMap) Contains(key ref.Val) ref.Val {
	_, found := m.Find(key)
	return types.Bool(found)
}
