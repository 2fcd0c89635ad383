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
	// The limit is far above that on Helm processes, since most Applications only wait for a render that they share.
	err := parallel.Each(ctx, len(apps), 32*cap(r.slots), func(i int) error {
		results[i], failures[i] = r.renderSources(ctx, apps[i]).result()
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return results, slices.Concat(failures...).Merged().Err()
}

func (o outcome) result() (result Result, failures problem.List) {
	result = Result{
		Application: o.Application,
		Destination: cmp.Or(o.spec.Destination.Server, o.spec.Destination.Name),
		Releases:    o.releases,
		Warnings:    o.warnings.Charged(o.Leaf),
	}
	for _, err := range o.errs {
		if finding, isFinding := errors.AsType[problem.Finding](err); isFinding {
			finding.Leaves = []string{o.Leaf}
			result.Faults = append(result.Faults, finding)
		} else {
			failures = append(failures, problem.From(err).Charged(o.Leaf)...)
		}
	}
	for _, release := range o.releases {
		for _, finding := range release.unstable(o.spec) {
			finding.Leaves = []string{o.Leaf}
			result.Unstable = append(result.Unstable, finding)
		}
	}
	return result, failures
}
