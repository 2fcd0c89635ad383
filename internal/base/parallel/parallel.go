// Package parallel spreads work over goroutines, and shares what they have worked out.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for every index below count, at most limit at once, and returns when all calls have.
// A limit of 0 means twice the cores, since much of the work waits for the disk.
//
// After a failure, or once ctx ends, no further call starts. Indexes start in order and a running call is
// left to finish, so the error is always that of the lowest index that fails.
func Each(ctx context.Context, count, limit int, work func(index int) error) error {
	if limit == 0 {
		limit = 2 * runtime.GOMAXPROCS(0)
	}
	var (
		next     atomic.Int64
		workers  sync.WaitGroup
		mutex    sync.Mutex
		failedAt = count
		failure  error
	)
	fail := func(index int, err error) {
		next.Store(int64(count))
		mutex.Lock()
		defer mutex.Unlock()
		if index < failedAt {
			failedAt, failure = index, err
		}
	}
	for range min(count, limit) {
		workers.Go(func() {
			for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
				err := ctx.Err()
				if err == nil {
					err = work(index)
				}
				if err != nil {
					fail(index, err)
				}
			}
		})
	}
	workers.Wait()
	return failure
}

// Do is [Each] for short work that cannot fail.
func Do(count int, work func(index int)) {
	_ = Each(context.Background(), count, 0, func(index int) error {
		work(index)
		return nil
	})
}

// Together runs independent jobs at once, and returns when all have ended.
func Together(jobs ...func()) {
	Do(len(jobs), func(i int) { jobs[i]() })
}
