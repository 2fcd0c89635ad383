package helm

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/base/problem"
)

// Result is what the charts of one Application render. Its findings and warnings name the Application's leaf.
type Result struct {
	Application
	Destination string    // the cluster's URL, or its name in Argo CD
	Releases    []Release // the charts that rendered, in the order of the sources
	Faults      []problem.Finding
	Unstable    []problem.Finding // about the releases that differ from one render to the next
	Warnings    problem.List
}

// RenderAll renders the Applications' charts as Argo CD would. An error means that some could not be judged.
func (r *Renderer) RenderAll(ctx context.Context, apps []Application) ([]Result, error) {
	results := make([]Result, len(apps))
	failures := make([]problem.List, len(apps))
	// Far more than run Helm at once, since neighbours mostly wait for the same render.
	err := parallel.Each(ctx, len(apps), 32*cap(r.slots), func(i int) error {
		results[i], failures[i] = r.attempt(ctx, apps[i]).result()
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return results, slices.Concat(failures...).Merged().Err()
}

func (a attempt) result() (result Result, failures problem.List) {
	result = Result{
		Application: a.Application,
		Destination: cmp.Or(a.spec.Destination.Server, a.spec.Destination.Name),
		Releases:    a.releases,
		Warnings:    a.warnings.Charged(a.Leaf),
	}
	for _, err := range a.errs {
		if finding, isFinding := errors.AsType[problem.Finding](err); isFinding {
			finding.Leaves = []string{a.Leaf}
			result.Faults = append(result.Faults, finding)
		} else {
			failures = append(failures, problem.From(err).Charged(a.Leaf)...)
		}
	}
	for _, release := range a.releases {
		for _, finding := range release.unstable(a.spec) {
			finding.Leaves = []string{a.Leaf}
			result.Unstable = append(result.Unstable, finding)
		}
	}
	return result, failures
}
