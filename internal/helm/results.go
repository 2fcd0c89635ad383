package helm

import (
	"cmp"
	"context"
	"errors"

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
	Failures    problem.List // why some charts could not be judged
	ReadsAPIs   bool         // the result may depend on the target's APIVersions
}

// Rendered reports whether all of the charts did render.
func (r Result) Rendered() bool { return len(r.Faults)+len(r.Failures) == 0 }

// RenderEach renders the Applications' charts as Argo CD would. It fails only if ctx ends: see [Failures].
func (r *Renderer) RenderEach(ctx context.Context, apps []Application) ([]Result, error) {
	results := make([]Result, len(apps))
	// The limit is far above that on Helm processes, since most Applications only wait for a render that they share.
	err := parallel.Each(ctx, len(apps), 32*cap(r.slots), func(i int) error {
		results[i] = r.renderSources(ctx, apps[i]).result()
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// Failures is an error if some of the charts could not be judged.
func Failures(results []Result) error {
	var failures problem.List
	for _, result := range results {
		failures = append(failures, result.Failures...)
	}
	return failures.Merged().Err()
}

func (o outcome) result() Result {
	result := Result{
		ReadsAPIs:   o.readsAPIs,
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
			result.Failures = append(result.Failures, problem.From(err).Charged(o.Leaf)...)
		}
	}
	for _, release := range o.releases {
		for _, finding := range release.unstable(o.spec) {
			finding.Leaves = []string{o.Leaf}
			result.Unstable = append(result.Unstable, finding)
		}
	}
	return result
}
