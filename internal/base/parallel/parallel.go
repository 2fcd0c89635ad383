// Package parallel spreads many small pieces of work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for every index below count, and returns when all calls have.
func Each(count int, work func(index int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	// Twice the cores, since much of the work waits for the disk.
	for range min(count, 2*runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
				work(index)
			}
		})
	}
	workers.Wait()
}
