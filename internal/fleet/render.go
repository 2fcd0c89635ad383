package fleet

import (
	"context"
	"errors"
	"io"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/redact"
	"fleetgen/internal/fleet/render"
)

// Render evaluates the selected leaves, and returns the render only if it is complete.
func (f *Fleet) Render(ctx context.Context) (*render.Render, error) {
	options, err := f.RenderOptions()
	if err != nil {
		return nil, err
	}
	modules := 0
	for _, leaf := range f.Tree.Leaves {
		if f.Selection.Matches(leaf.ID) {
			modules += len(leaf.Modules)
		}
	}
	step, finish := f.Observer.Progress("rendering", modules)
	options.Progress = step
	rendered, err := render.Fleet(ctx, f.Tree, f.Selection, options)
	finish()
	f.Observer.Warn(f.Redact(rendered.Warnings, err))
	if err != nil {
		return nil, err
	}
	return rendered, nil
}

// Redact hides Secrets in a render's warnings and, if err is one, in its failure, unless the settings say not to.
func (f *Fleet) Redact(warnings problem.List, err error) problem.List {
	if !f.HideSecrets {
		return warnings
	}
	if failure, failed := errors.AsType[*render.Failure](err); failed {
		failure.Problems = redact.Problems(f.Tree, failure.Problems)
	}
	return redact.Problems(f.Tree, warnings)
}

// Print writes the render as one YAML stream. Whatever reads it may prune by it, so an empty one must be allowed.
func (f *Fleet) Print(ctx context.Context, stream io.Writer, allowEmpty bool) error {
	rendered, err := f.Render(ctx)
	if err == nil && rendered.FileCount() == 0 && !allowEmpty && !f.Selection.Shard.Idle() {
		err = problem.In(f.Tree.Dir, "the selection renders no objects").WithHint("If that is meant, pass --allow-empty.")
	}
	if err != nil {
		return problem.WithOutcome(err, "nothing was printed")
	}
	return rendered.WriteStream(stream)
}
