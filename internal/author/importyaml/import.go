// Package importyaml turns existing manifests into the modules of a fleet,
// and proves that these render the same objects.
package importyaml

import (
	"context"
	"errors"

	"fleetgen/internal/fleet"
)

// Result is what an import read, and what it wrote.
type Result struct {
	Source *Manifests
	Plan   *Plan
}

// Import adds the source's manifests to the fleet in its FleetDir, which need not exist. It writes all files or none.
// If the new modules would render other objects, the error is a [*Mismatch].
func Import(ctx context.Context, source Source, choices Choices, settings fleet.Settings) (*Result, error) {
	if source.Path == "" || source.FleetDir == "" {
		return nil, errors.New("SRC and --fleet cannot be empty; use . for the current directory")
	}
	manifests, err := readUntilDone(ctx, source, settings.Observer)
	if err != nil {
		return nil, err
	}
	settings.NoCache = true
	plan, err := Prove(ctx, manifests, Options{
		FleetDir: source.FleetDir,
		Choices:  choices,
		Render:   settings.OptionsWithin(settings.Evaluator.Root), // without a root, Prove finds the project
		Progress: func(leaves int) (step, finish func()) { return settings.Observer.Progress("proving", leaves) },
	})
	if err != nil {
		return nil, err
	}
	settings.Observer.Warn(plan.Warnings)
	if err := plan.Write(); err != nil {
		return nil, err
	}
	return &Result{Source: manifests, Plan: plan}, nil
}

// readUntilDone gives up when ctx ends, which a wait for standard input or a pipe would not.
func readUntilDone(ctx context.Context, source Source, observer fleet.Observer) (*Manifests, error) {
	var manifests *Manifests
	done := make(chan error, 1)
	go func() {
		var err error
		manifests, err = Read(source)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		observer.Warn(manifests.Warnings)
		return manifests, err
	}
}
