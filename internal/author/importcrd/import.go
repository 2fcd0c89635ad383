// Package importcrd turns CustomResourceDefinitions into typed modules and schemas among a fleet's templates.
package importcrd

import (
	"context"

	"fleetgen/internal/base/problem"
	"fleetgen/internal/fleet"
	"fleetgen/internal/kube/input"
	"fleetgen/internal/pkl/install"
)

// Options say what to import.
type Options struct {
	Paths []string // files, directories and [input.Stdin]
	Force bool     // overwrite local edits
}

// Result is what an import did, and what it leaves to the user.
type Result struct {
	Changes []Change
	ToAdd   []Lines // for each host that lacks a collection
}

// Import writes a module for each served version of each CRD, and a schema for each CRD: all of them, or none.
func Import(ctx context.Context, target *fleet.Fleet, options Options) (*Result, error) {
	hosts, err := findHosts(target.Tree)
	if err != nil {
		return nil, err
	}
	modules, err := loadableModules(ctx, target, hosts[0].Templates, options.Paths)
	if err != nil {
		return nil, problem.WithOutcome(err, "nothing was written")
	}
	wanted, err := withSchemas(hosts[0].Templates, modules)
	if err != nil {
		return nil, problem.WithOutcome(err, "nothing was written")
	}
	changes, err := plan(wanted, options.Force)
	if err != nil {
		return nil, problem.WithOutcome(err, "nothing was written")
	}
	result := &Result{Changes: changes}
	for _, host := range hosts {
		lines, err := host.Lines(modules)
		if err != nil {
			return nil, err
		}
		if len(lines.Collections) > 0 {
			result.ToAdd = append(result.ToAdd, lines)
		}
	}
	if err := write(changes); err != nil {
		return nil, err
	}
	target.Observer.Warn(unserved(modules))
	return result, nil
}

// loadableModules generates the modules for the CRDs in paths, and proves that Pkl loads them.
func loadableModules(ctx context.Context, target *fleet.Fleet, templates string, paths []string) ([]Module, error) {
	stdin, err := input.StdinFor(ctx, paths)
	if err != nil {
		return nil, err
	}
	reader := input.Reader{Stdin: stdin}
	definitions, err := readDefinitions(&reader, paths)
	target.Observer.Warn(reader.Warnings)
	if err != nil {
		return nil, err
	}
	options, err := target.RenderOptions()
	if err != nil {
		return nil, err
	}
	pkl, err := install.Find(ctx, install.Options{Explicit: options.Evaluator.Pkl, Notify: options.Evaluator.Notify})
	if err != nil {
		return nil, err
	}
	modules, err := generate(ctx, pkl.Command, templates, definitions)
	if err != nil {
		return nil, err
	}
	return modules, prove(ctx, options.Evaluator, modules)
}
