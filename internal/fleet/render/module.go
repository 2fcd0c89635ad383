package render

import (
	"context"

	"fleetgen/evaluator"
	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/tree"
)

// Module evaluates one module of a fleet with the caller's own Facts and Sources. Its files are not validated.
func Module(ctx context.Context, fleet *tree.Fleet, module string, options Options) (result evaluator.Result, err error) {
	options.Evaluator.Project = NearestProject(fleet.Dir, options.Evaluator.Root)
	err = evaluator.Evaluate(ctx, options.Evaluator, []string{module}, func(only evaluator.Result) { result = only })
	if result.Err != nil {
		return result, problem.List{newTranslator(fleet.Dir, options).failure(result.Err)}
	}
	return result, err
}

// IsUsers reports whether a file is the user's own, and no part of the vendored templates.
func IsUsers(fleetDir, file string) bool {
	return translator{fleetDir: fleetDir}.isUsers(evaluator.Frame{File: file})
}
