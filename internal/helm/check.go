package helm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet/render"
	"fleetgen/internal/kube/manifest"
)

// Report is the verdict on a render's charts, with one entry for each cause.
type Report struct {
	Releases int // that rendered
	Findings []Finding
	Warnings problem.List
}

// Check renders the charts of every Application in a render. An error means that some could not be judged.
func (r *Renderer) Check(ctx context.Context, rendered *render.Render) (Report, error) {
	var apps []Application
	for _, leaf := range rendered.Leaves {
		for _, file := range leaf.Files {
			if !slices.ContainsFunc(file.Objects, IsApplication) {
				continue
			}
			inFile, err := applicationsIn(leaf.String(), file.Data)
			if err != nil {
				return Report{}, fmt.Errorf("cannot read the Applications in %s: %w", file.Path, err)
			}
			apps = append(apps, inFile...)
		}
	}
	attempts, err := r.attemptAll(ctx, apps)
	if err != nil {
		return Report{}, err
	}
	var findings, warnings causes
	releases := 0
	for _, attempt := range attempts {
		for _, err := range attempt.errs {
			finding, _ := errors.AsType[Finding](err)
			findings.add(finding, attempt.Leaf)
		}
		warnings.addError(attempt.warnings.Err(), attempt.Leaf)
		releases += len(attempt.releases)
		for _, release := range attempt.releases {
			for _, finding := range release.unstable(attempt.spec) {
				findings.add(finding, attempt.Leaf)
			}
		}
	}
	for _, clash := range clashes(rendered, attempts) {
		findings.add(Finding{Clash, clash}, clash.Leaves...)
	}
	return Report{Releases: releases, Findings: findings, Warnings: warnings.problems()}, nil
}

func applicationsIn(leaf string, data []byte) (apps []Application, err error) {
	objects, err := manifest.Parse(data)
	for _, object := range objects {
		if IsApplication(object.ID) {
			apps = append(apps, Application{object, leaf})
		}
	}
	return apps, err
}

// attemptAll fails unless every error of every attempt is a [Finding].
func (r *Renderer) attemptAll(ctx context.Context, apps []Application) ([]attempt, error) {
	attempts := make([]attempt, len(apps))
	var group errgroup.Group
	group.SetLimit(32 * cap(r.slots)) // neighbours mostly wait for the same render
	for i, app := range apps {
		group.Go(func() error { attempts[i] = r.attempt(ctx, app); return ctx.Err() })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var failures causes
	for _, attempt := range attempts {
		for _, err := range attempt.errs {
			if _, isFinding := errors.AsType[Finding](err); !isFinding {
				failures.addError(err, attempt.Leaf)
			}
		}
	}
	return attempts, failures.problems().Err()
}
