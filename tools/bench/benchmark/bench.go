// Package benchmark times fleetgen against Pkl, CUE and Kustomize, and checks that all give the same objects.
package benchmark

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Options say what to measure.
type Options struct {
	Dir      string // an empty directory to work in, as an absolute path
	Size     Size
	Rounds   int
	Cases    []string     // from CaseNames and GroupNames; none means all
	Progress func(string) // receives a line for each run
}

// Run measures the cases of the given size, and then those of ten times the leaves.
// A case that fails does not stop the others: the report then holds these, and the error names it.
func Run(ctx context.Context, options Options) (Report, error) {
	size := options.Size
	if min(size.Apps, size.Envs, size.Clusters, options.Rounds) < 1 {
		return Report{}, errors.New("apps, envs, clusters and rounds must each be at least 1")
	}
	names, err := choose(options.Cases)
	if err != nil {
		return Report{}, err
	}
	unwanted := func(c benchCase) bool { return !slices.Contains(names, c.name) }
	plain, scaled := slices.DeleteFunc(plainCases(size), unwanted), slices.DeleteFunc(scaledCases(size), unwanted)
	if err := adoptOrphans(); err != nil {
		return Report{}, err
	}

	options.Progress("building fleetgen and writing the fleets")
	tools, err := buildTools(ctx, options.Dir)
	if err != nil {
		return Report{}, err
	}
	w, err := tools.newWorkspace(ctx, "x1", size.leaves(), leanWithPeers)
	if err != nil {
		return Report{}, err
	}
	reference, err := w.reference(ctx, len(size.leaves()))
	if err != nil {
		return Report{}, err
	}
	report := Report{size: size, machine: w.describeMachine(ctx, plain)}
	report.results, err = w.measureAll(ctx, plain, reference, options)
	if len(scaled) > 0 && ctx.Err() == nil {
		results, scaledErr := tools.measureScaled(ctx, scaled, reference, options)
		report.results = append(report.results, results...)
		err = errors.Join(err, scaledErr)
	}
	report.incomplete = err != nil
	return report, err
}

func (t tools) measureScaled(ctx context.Context, chosen []benchCase, small render, options Options) ([]result, error) {
	options.Progress("writing the fleets of ten times the leaves")
	leaves := options.Size.scaled().leaves()
	w, err := t.newWorkspace(ctx, "x10", leaves, lean)
	if err != nil {
		return nil, err
	}
	return w.measureAll(ctx, chosen, extrapolate(small, leaves), options)
}

// measureAll lets the cases take turns, so that a machine whose speed drifts slows them all alike.
// It returns the results of those that ran and never failed.
func (w workspace) measureAll(ctx context.Context, chosen []benchCase, want render, options Options) ([]result, error) {
	results := make([]result, len(chosen))
	failures := make([]error, len(chosen))
	fail := func(i int, err error) {
		if ctx.Err() == nil {
			failures[i] = fmt.Errorf("%s: %w", chosen[i].name, err)
			options.Progress(failures[i].Error())
		}
		results[i] = result{}
	}
	setUps := map[string]error{} // by directory
	for i, c := range chosen {
		results[i] = result{name: c.name, title: c.title}
		if _, isSetUp := setUps[c.dir]; c.setUp != nil && !isSetUp {
			options.Progress("setting up " + c.name)
			setUps[c.dir] = c.setUp(ctx, w)
		}
		if err := setUps[c.dir]; err != nil {
			fail(i, err)
		} else if c.serve != nil {
			if stop, err := c.serve(ctx, w); err != nil {
				fail(i, err)
			} else {
				defer func() { _ = stop() }() // it only deletes temporary files
			}
		}
	}
	for round := range options.Rounds {
		for turn := range chosen {
			i := (turn + round) % len(chosen)
			c, result := chosen[i], &results[i]
			if c.once && round > 0 || failures[i] != nil || ctx.Err() != nil {
				continue
			}
			if err := w.measure(ctx, c, want, result); err != nil {
				fail(i, err)
				continue
			}
			last := len(result.times) - 1
			options.Progress(fmt.Sprintf("round %d of %d: %s %s, CPU %s, %s", round+1, options.Rounds, c.name,
				seconds(result.times[last]), seconds(result.cpuTimes[last]), megabytes(result.memory.together)))
		}
	}
	results = slices.DeleteFunc(results, func(r result) bool { return len(r.times) == 0 })
	return results, errors.Join(append(failures, ctx.Err())...)
}
