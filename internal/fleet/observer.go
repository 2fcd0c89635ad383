package fleet

import "fleetgen/internal/base/problem"

// Observer hears what happens during a call, apart from its result and its error.
type Observer interface {
	Note(format string, args ...any)
	Warn(problem.List)
	// Progress announces a job. step may be called concurrently, once for each of its total parts.
	Progress(job string, total int) (step, finish func())
}

// Silent is the observer that ignores everything.
type Silent struct{}

func (Silent) Note(string, ...any) {}
func (Silent) Warn(problem.List)   {}

func (Silent) Progress(string, int) (step, finish func()) { return func() {}, func() {} }

// WithoutWarnings is an observer that passes on everything but warnings.
type WithoutWarnings struct{ Observer }

func (WithoutWarnings) Warn(problem.List) {}
