package evaluator

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"runtime/debug"
	"sync"

	"fleetgen/internal/base/parallel"
	"fleetgen/internal/pkl/deps"
)

const (
	// A request costs about as much as a leaf, so modules travel in batches.
	maxBatch = 50
	// A Pkl process must parse the template and warm up; below this share that does not pay.
	minModulesPerWorker = 100
	// Pkl keeps every module it has evaluated, so a process is replaced to keep memory flat.
	maxModulesPerProcess = 1500
	// A run that has to replace its processes anyway does so sooner: its results need the memory.
	maxModulesInLongRun = maxModulesPerProcess / 2
)

// queue hands out the modules in order, so that a process sees few distinct layers.
type queue struct {
	mutex   sync.Mutex
	modules []string
	workers int
}

// take returns the next batch. Batches shrink towards the end, so that workers finish together.
func (q *queue) take() []string {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	size := min(len(q.modules), maxBatch, max(maxBatch/5, len(q.modules)/(2*q.workers)))
	batch := q.modules[:size:size]
	q.modules = q.modules[size:]
	return batch
}

// listener hears from the workers, concurrently.
type listener struct {
	saw    func([]deps.Observation) // before the results that may rest on them
	yield  func(Result)
	charts Charts
}

func runPool(ctx context.Context, setup setup, options Options, modules []string, listener listener) error {
	work := &queue{modules: modules, workers: min(options.Jobs, max(1, len(modules)/minModulesPerWorker))}
	lifetime := maxModulesPerProcess
	isLong := len(modules) > work.workers*maxModulesPerProcess
	if isLong {
		lifetime = maxModulesInLongRun
	}
	// The first lane to fail stops the others. Its error is the run's: theirs only say that they were stopped.
	lanes, stop := context.WithCancel(ctx)
	defer stop()
	var first sync.Once
	var failure error
	err := parallel.Each(ctx, work.workers, work.workers, func(i int) error {
		lane := lane{setup: setup, listener: listener, lifetime: lifetime, freesMemory: isLong && i == 0}
		// Other runs may share a chart's render, so a lane that fails does not cut it short.
		lane.renderChart = func(request string) []byte { return listener.charts.Render(ctx, request) }
		defer lane.retire()
		if lane.process = options.Workers.take(setup); lane.process != nil {
			lane.process.saw, lane.process.renderChart = lane.saw, lane.renderChart
		}
		for batch := work.take(); len(batch) > 0; batch = work.take() {
			if err := lane.run(lanes, batch); err != nil {
				first.Do(func() { failure = err })
				stop()
				return err
			}
		}
		if lane.process != nil && options.Workers.keep(lane.process, max(options.Jobs, runtime.GOMAXPROCS(0))) {
			lane.process = nil
		}
		return nil
	})
	return cmp.Or(failure, err)
}

// lane runs batches on one worker at a time, and replaces it when it is full.
type lane struct {
	listener
	setup       setup
	lifetime    int  // of a process, in modules
	freesMemory bool // before each new process; Go would otherwise keep twice what the caller holds
	renderChart func(request string) []byte
	process     *process
}

func (l *lane) run(ctx context.Context, batch []string) error {
	if l.process != nil && l.process.begun >= l.lifetime {
		l.retire()
	}
	if l.process == nil {
		if l.freesMemory {
			debug.FreeOSMemory()
		}
		started, err := startProcess(ctx, l.setup, l.saw)
		if err != nil {
			return err
		}
		started.renderChart = l.renderChart
		l.process = started
	}
	left, err := l.process.evaluate(ctx, batch, l.yield)
	death, died := errors.AsType[*Error](err)
	if !died {
		return err
	}
	culprit, shared, kept := l.process.current, l.process.begun > 1, l.process.kept
	l.retire()
	if kept && death.Message == pklStopped { // it may have been killed while it was idle
		return l.run(ctx, left)
	}
	// Earlier modules may have filled the memory: only one that fails alone is to blame.
	if death.Guard == GuardMemory && shared {
		l.setup.Varying = "" // or a module that strays would be begun twice, and never count as alone
		return l.runAfterOverflow(ctx, left, culprit)
	}
	l.yield(Result{Module: culprit, Err: death})
	return ErrAborted
}

// runAfterOverflow tries the suspect on a new process first, then the rest one by one.
func (l *lane) runAfterOverflow(ctx context.Context, modules []string, suspect string) error {
	if err := l.run(ctx, []string{suspect}); err != nil {
		return err
	}
	for _, module := range modules {
		if module == suspect {
			continue
		}
		if err := l.run(ctx, []string{module}); err != nil {
			return err
		}
	}
	return nil
}

func (l *lane) retire() {
	if l.process != nil {
		l.process.kill()
		l.process = nil
	}
}
