package fleet

import (
	"slices"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/redact"
	"fleetgen/internal/fleet/render"
)

// SecretLines returns a test of whether any of some source lines may spell out a secret.
// Its first call with a line reads every leaf's modules.
func (f *Fleet) SecretLines() func(lines problem.List) bool {
	options := f.Evaluator
	options.Root, _ = f.Root() // a render has found it already
	redactor := redact.New(f.Tree, options, func(file string) bool { return render.IsUsers(f.Tree.Dir, file) })
	return func(lines problem.List) bool {
		return slices.ContainsFunc(redactor.Sources(lines), func(p problem.Problem) bool { return p.Source == "" })
	}
}
