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

// Times calls work with every index below count, and waits for all of them.
func Times(count int, work func(index int)) {
	var next atomic.Int64
	drain := func() {
		for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
			work(index)
		}
	}
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(drain)
	}
	drain()
	workers.Wait()
}
