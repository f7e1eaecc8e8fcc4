package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// Between two collections a small heap may grow by five times what is live, and at least by
	// leastHeadroom. A large one may grow by half, and by largeHeadroom more.
	leastHeadroom = 96 << 20
	largeHeadroom = 380 << 20

	// usualLimit caps the process, whose size also counts the runtime's own and what is freed but not yet returned.
	usualLimit = 1350 << 20

	// startingHeap is the size from which the runtime counts GOGC before its first collection.
	startingHeap = 4 << 20
)

// tuneCollector trades a bounded amount of memory for fewer collections. OPA makes much short-lived
// garbage, and no fixed GOGC suits both a small run and a large one.
func tuneCollector() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(int64(sample[0].Value.Uint64()), startingHeap)
	headroom := min(max(5*live, leastHeadroom), largeHeadroom+live/2)
	debug.SetGCPercent(int(100 * headroom / live))
	debug.SetMemoryLimit(max(usualLimit, 2*live))

	// This runs again after the next collection. The pointer keeps the object out of the tiny allocator's batches.
	runtime.AddCleanup(new(*int), func(struct{}) { tuneCollector() }, struct{}{})
}
