// Package parallel spreads independent work over all cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns work's result for each item, in the order of the items.
func Map[Item, Result any](items []Item, work func(Item) Result) []Result {
	results := make([]Result, len(items))
	Times(len(items), func(index int) { results[index] = work(items[index]) })
	return results
}

// batchesPerCore are so many that no core waits long for the last.
const batchesPerCore = 100

// Times calls work with every index below count, and waits for all of them.
func Times(count int, work func(index int)) {
	// Neighbours in a long list tend to be alike, so one core takes several and finds its caches warm.
	batch := 1 + count/(runtime.GOMAXPROCS(0)*batchesPerCore)
	var next atomic.Int64
	drain := func() {
		for end := int(next.Add(int64(batch))); end-batch < count; end = int(next.Add(int64(batch))) {
			for index := end - batch; index < min(end, count); index++ {
				work(index)
			}
		}
	}
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
}
