package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// Between two collections the heap may grow by five times what is live, but by no less
	// than leastHeadroom and not beyond usualCeiling.
	leastHeadroom = 96 << 20
	usualCeiling  = 850 << 20

	// leastPercent keeps the collector's work linear when the heap is very large.
	leastPercent = 50

	// startingHeap is the size from which the runtime counts GOGC before its first collection.
	startingHeap = 4 << 20
)

// tuneCollector trades a bounded amount of memory for fewer collections. OPA makes much short-lived
// garbage, and no fixed GOGC suits both a small run and a large one.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(int64(sample[0].Value.Uint64()), startingHeap)
	headroom := min(max(5*live, leastHeadroom), usualCeiling-live)
	debug.SetGCPercent(max(int(100*headroom/live), leastPercent))

	// This runs again after the next collection. The pointer keeps the object out of the tiny allocator's batches.
	runtime.AddCleanup(new(*int), func(struct{}) { tuneCollector() }, struct{}{})
}
