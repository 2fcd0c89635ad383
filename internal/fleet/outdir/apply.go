package outdir

import (
	"context"
	"errors"
	"io/fs"
	"syscall"

	"fleetgen/internal/base/problem"
)

// Apply carries out a plan of this directory, once. Cancelling ctx stops it only while nothing
// has changed; after that, finishing is quick and leaves the better state.
func (d *Dir) Apply(ctx context.Context, plan *Plan) error {
	if d.lock == nil || plan.dir != d {
		return errors.New("outdir: a plan can be applied once, to the locked directory that made it")
	}
	plan.dir = nil
	if err := ctx.Err(); err != nil || plan.Clean() {
		return err
	}
	err := d.apply(ctx, plan)
	if cleanupErr := d.clearStaging(); err == nil {
		err = cleanupErr
	}
	return err
}

func (d *Dir) apply(ctx context.Context, plan *Plan) error {
	intents, finals, obsolete := indexWrites(plan.indexes)
	// All data is written first, so a full disk nearly always strikes before any change.
	lanes, err := d.stage(ctx, intents, plan.writes, finals)
	for _, lane := range lanes {
		defer lane.Close()
	}
	if err != nil {
		return withHint(err, "No manifest was changed. Remove the cause, and run again.")
	}
	for _, step := range []func() error{
		func() error { return d.place(intents) },
		func() error { return d.remove(plan.early) },
		func() error { return d.place(plan.writes) },
		func() error { return d.remove(plan.late) },
		func() error { return d.place(finals) },
		func() error { return d.remove(removal{files: obsolete}) },
	} {
		if err := step(); err != nil {
			return withHint(err, "The output is partly updated, and every file in it is whole. Remove the cause, and run again.")
		}
	}
	return nil
}

func withHint(err error, hint string) error {
	if fault, ok := errors.AsType[problem.Problem](err); ok {
		return fault.WithHint("%s", hint)
	}
	return err
}

func (d *Dir) remove(r removal) error {
	err := inParallel(len(r.files), func(i int) error {
		if err := d.checkpoint(); err != nil {
			return err
		}
		if err := d.root.Remove(r.files[i]); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return d.failure(r.files[i], "remove the file", err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, folder := range r.folders {
		if err := d.checkpoint(); err != nil {
			return err
		}
		// A folder that has gained a file since the plan was made stays.
		err := d.root.Remove(folder + "/")
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTEMPTY) {
			return d.failure(folder, "remove the folder", err)
		}
	}
	return nil
}
