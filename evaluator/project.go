package evaluator

import (
	"context"
	"maps"
	"path/filepath"
	"strings"

	"github.com/apple/pkl-go/pkl"
)

// loadProject evaluates a PklProject in the sandbox, and returns the options that it implies.
// It takes a Pkl process of its own: a second evaluator on a used process hangs.
func loadProject(
	command []string, setup setup, sandbox func(*pkl.EvaluatorOptions),
) (func(*pkl.EvaluatorOptions), error) {
	manager := pkl.NewEvaluatorManagerWithCommand(command)
	loader, err := manager.NewEvaluator(context.Background(), sandbox)
	if err != nil {
		return nil, err
	}
	source := &pkl.ModuleSource{Uri: fileURI(filepath.Join(setup.Project, "PklProject"))}
	project, err := pkl.LoadProjectFromEvaluator(context.Background(), loader, source)
	if err != nil {
		return nil, err
	}
	go func() { _ = manager.Close() }() // only frees memory early: the process dies with the worker
	return func(options *pkl.EvaluatorOptions) {
		pkl.WithProjectDependencies(project)(options)
		applySettings(project.EvaluatorSettings, setup.Project, options)
		setup.HTTP.overriddenBy(project.EvaluatorSettings.Http).apply(options.Http)
	}, nil
}

// applySettings takes over the settings that are fixed text in the project.
// Those that would widen the sandbox are left out: that is for the caller to decide.
func applySettings(settings pkl.ProjectEvaluatorSettings, dir string, options *pkl.EvaluatorOptions) {
	properties := map[string]string{}
	maps.Copy(properties, settings.ExternalProperties)
	maps.Copy(properties, options.Properties)
	options.Properties = properties

	for name, value := range settings.Env {
		allowVariable(options, name)
		if _, set := options.Env[name]; !set {
			options.Env[name] = value
		}
	}
	if cache := settings.ModuleCacheDir; filepath.IsLocal(cache) { // vendored packages
		options.CacheDir = filepath.Join(dir, cache)
	}
}

// explainProject gives the command that mends an unresolved project. Pkl may not be on PATH.
func explainProject(failure *Error, setup setup) {
	text := failure.Message + failure.Detail
	unresolved := strings.Contains(text, "pkl project resolve") || strings.Contains(text, "PklProject.deps.json")
	if setup.Project == "" || !unresolved {
		return
	}
	failure.Detail = failure.Message + "\nRun: " + strings.Join(setup.Pkl, " ") + " project resolve " + setup.Project
	failure.Message = "the dependencies of " + filepath.Join(setup.Project, "PklProject") + " are not resolved"
}
