package evaluator

import (
	"context"
	"slices"
	"sync"

	"fleetgen/internal/base/cache"
	"fleetgen/internal/base/parallel"
	"fleetgen/internal/pkl/install"
)

// runCached answers what it can from the store, and starts Pkl only for the rest.
func runCached(
	ctx context.Context, options Options, setup setup, store *cache.Store, modules []string, yield func(Result),
) error {
	search := install.Options{Explicit: options.Pkl, Notify: options.Notify, Versions: store}
	program, err := install.Find(ctx, search)
	if err != nil {
		return err
	}
	if options.Charts != nil {
		setup.chartState = options.Charts.State(ctx)
	}
	cached := newResultCache(store, setup, program.Version, options.OnInput)
	// After a miss Pkl must start anyway. A version manager's shim can come to mean another release without changing.
	verify := sync.OnceValues(func() (install.Program, error) {
		if !program.Remembered {
			return program, nil
		}
		return options.Workers.findPkl(ctx, install.Options{Explicit: options.Pkl, Versions: store, Refresh: true})
	})
	hits, misses := cached.recallAll(modules, func() { _, _ = verify() }) // while the others are recalled
	if len(misses) > 0 {
		remembered := program.Version
		program, err = verify()
		if err != nil {
			return err
		}
		if program.Version != remembered {
			cached = newResultCache(store, setup, program.Version, options.OnInput)
			hits, misses = cached.recallAll(modules, func() {})
		}
	}

	var replaying sync.WaitGroup
	defer replaying.Wait()
	replay := func(hits []Result) {
		replaying.Go(func() { parallel.Do(len(hits), func(i int) { yield(hits[i]) }) })
	}
	evaluate := func(misses []string) error {
		if len(misses) == 0 {
			return nil
		}
		if current, err := verify(); err != nil || current.Version != program.Version {
			clear(cached.missed) // after hits alone, the keys may be those of another Pkl
		}
		setup := setup.withPkl(ctx, program, options.Notify)
		setup.AnnounceReads = true
		setup.Varying = options.Workers.varying(setup, cached.snapshot, misses)
		keep := func(result Result) {
			cached.keep(result)
			yield(result)
		}
		return runPool(ctx, setup, options, misses, listener{saw: cached.saw, yield: keep, charts: options.Charts})
	}
	if cached.traces == nil {
		replay(hits)
	}
	err = evaluate(misses)
	var doubted []string
	if cached.traces != nil && err == nil {
		hits, doubted = cached.sift(hits)
		replay(hits)
		err = evaluate(doubted)
	}
	if len(misses)+len(doubted) > 0 {
		cached.keepUnsettled()
		cached.keepTraces()
	}
	if err != nil {
		return err
	}
	return ctx.Err()
}

func (m *resultCache) recallAll(modules []string, onMiss func()) (hits []Result, misses []string) {
	results := make([]Result, len(modules))
	parallel.Do(len(modules), func(i int) {
		results[i] = m.recall(modules[i])
		if results[i].Module == "" {
			onMiss()
		}
	})
	for i, result := range results {
		if result.Module == "" {
			misses = append(misses, modules[i])
		}
	}
	return slices.DeleteFunc(results, func(result Result) bool { return result.Module == "" }), misses
}
