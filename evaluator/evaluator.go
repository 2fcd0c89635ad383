// Package evaluator renders Pkl modules with the real Pkl, in sandboxed worker processes.
//
// A worker is a copy of the calling program, so that a Pkl that hangs, crashes or eats memory
// can be killed without harm to the caller. Call [ServeIfWorker] first in main and in TestMain.
package evaluator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/pkl/deps"
	"fleetgen/internal/pkl/install"
)

// Options says which Pkl to run and what it may do. Only Root is required.
type Options struct {
	// Root is the directory outside which no file is read.
	Root string
	// Project is the directory of the PklProject that declares the dependencies, if any.
	Project string
	// Properties are read as "prop:NAME".
	Properties map[string]string
	// AllowEnv names the environment variables that may be read.
	AllowEnv []string
	// AllowHTTPS permits reads and imports of https URLs. Packages need no permission.
	AllowHTTPS bool

	// Sources, by absolute path, stand in for the text of modules and data files.
	// In a run that has any, the cache loses no trace: each still comes with some module that causes it.
	Sources map[string]string

	// Facts is a Pkl expression of type String over `it`, the module. It yields [Result.Facts].
	Facts string

	// Charts renders the Helm charts that say `render = true`. Without it, a leaf that has one fails.
	Charts Charts

	// Pkl is the program to run. By default it is PKL_EXEC, the one on PATH, or a pinned download.
	Pkl string
	// Jobs is the most Pkl processes that run at once. By default it follows the cores.
	Jobs   int
	Limits Limits
	// Workers, if set, lends Pkl processes that earlier calls have started, and keeps this call's.
	Workers *Workers
	// CacheDir, if set, is a private directory in which results are kept, by a digest of all their inputs.
	CacheDir string
	// OnInput, if set, is told of each file and directory that is looked at, whether or not it exists.
	// Calls are concurrent, and may repeat.
	OnInput func(path string)
	// Notify, if set, is told about slow or surprising steps, such as downloading Pkl.
	Notify func(message string)
}

// Limits bounds an evaluation. A zero field takes its value from [DefaultLimits].
type Limits struct {
	Timeout     time.Duration // per module
	Memory      int64         // bytes, per Pkl process
	FileBytes   int64         // per module or resource that is read
	OutputBytes int64         // all the files of one module
}

// DefaultLimits returns limits that lie far above what real fleets need.
func DefaultLimits() Limits {
	return Limits{Timeout: 30 * time.Second, Memory: 1 << 30, FileBytes: 16 << 20, OutputBytes: 64 << 20}
}

// Result is the outcome of one module: either its files or an error.
type Result struct {
	Module   string
	Files    map[string][]byte // output.files; the keys are not checked
	Facts    string
	Messages []Message
	Err      *Error

	run string // that evaluated it, for a [traceLog]
}

// Message is a warning or a trace() that arose during an evaluation.
// One that stems from a shared module comes once per Pkl process, not once per result.
type Message struct {
	Frame
	Text  string
	Trace bool
}

// Evaluate renders each module, given by its absolute path, and passes its result to yield.
// Calls to yield are concurrent and in no order.
//
// If it returns nil, every module has had exactly one result. A module that takes down its
// Pkl process ends the run early, since the cause is likely shared and each try is slow:
// it gets its result, and the error is [ErrAborted].
func Evaluate(ctx context.Context, options Options, modules []string, yield func(Result)) error {
	if os.Getenv(roleVariable) != "" {
		return errors.New("evaluator: the program must call ServeIfWorker first in main")
	}
	if len(modules) == 0 {
		return nil
	}
	setup, err := newSetup(options)
	if err != nil {
		return err
	}
	options.Jobs = cmp.Or(max(options.Jobs, 0), runtime.GOMAXPROCS(0))
	if options.OnInput == nil {
		options.OnInput = func(string) {}
	}
	if options.Notify == nil {
		options.Notify = func(string) {}
	}
	if options.CacheDir != "" {
		store, err := cache.Open(options.CacheDir)
		if err == nil {
			defer store.Close()
			return runCached(ctx, options, setup, store, modules, yield)
		}
		options.Notify("going on without the cache: " + err.Error())
	}
	program, err := options.Workers.findPkl(ctx, install.Options{Explicit: options.Pkl, Notify: options.Notify})
	if err != nil {
		return err
	}
	setup = setup.withPkl(ctx, program, options.Notify)
	inputs := newSnapshot(setup, options.OnInput, func(deps.Digest) []deps.Request { return nil })
	setup.Varying = options.Workers.varying(setup, inputs, modules)
	saw := func(observations []deps.Observation) { tellInputs(observations, options.OnInput) }
	return runPool(ctx, setup, options, modules, listener{saw: saw, yield: yield, charts: options.Charts})
}

func tellInputs(observations []deps.Observation, onInput func(path string)) {
	for _, seen := range observations {
		if !seen.Kept {
			onInput(seen.Path)
		}
	}
}

// ErrAborted means that some modules were not evaluated, after one whose result says why.
var ErrAborted = errors.New("evaluation stopped early")

func newSetup(options Options) (setup, error) {
	if options.Root == "" {
		return setup{}, errors.New("evaluator: Options.Root is required")
	}
	root, err := realPath(options.Root)
	if err != nil {
		return setup{}, fmt.Errorf("cannot use the root directory: %w", err)
	}
	project := options.Project
	if project != "" {
		project, err = realPath(project)
		if err != nil {
			return setup{}, fmt.Errorf("cannot use the project directory: %w", err)
		}
	}
	limits, defaults := options.Limits, DefaultLimits()
	return setup{
		Root:       root,
		Project:    project,
		Properties: options.Properties,
		Sources:    options.Sources,
		AllowEnv:   options.AllowEnv,
		AllowHTTPS: options.AllowHTTPS,
		HasCharts:  options.Charts != nil,
		Facts:      cmp.Or(options.Facts, `""`),
		Limits: Limits{
			Timeout:     cmp.Or(limits.Timeout, defaults.Timeout),
			Memory:      cmp.Or(limits.Memory, defaults.Memory),
			FileBytes:   cmp.Or(limits.FileBytes, defaults.FileBytes),
			OutputBytes: cmp.Or(limits.OutputBytes, defaults.OutputBytes),
		},
	}, nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
