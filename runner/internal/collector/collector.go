// Package collector sets the pace of Go's garbage collector. That holds for the whole process, so only main imports it.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// Between two collections a small heap may grow by four times what is live, and at least by
	// leastHeadroom. A large one may grow by half, and by largeHeadroom more.
	leastHeadroom = 96 << 20
	largeHeadroom = 160 << 20

	// startingHeap is the size from which the runtime counts GOGC before its first collection.
	startingHeap = 4 << 20
)

// The libraries allocate several megabytes as they are initialised, and keep nearly all of it. This package
// imports so little that Go initialises it before most of them, in time to save two useless collections.
func init() {
	pace(startingHeap)
}

// Tune trades a bounded amount of memory for fewer collections, from now on. No fixed GOGC suits both a small run and a large one.
func Tune() {
	// This runs after the next collection. The pointer keeps the object out of the tiny allocator's batches.
	runtime.AddCleanup(new(*int), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(max(int64(sample[0].Value.Uint64()), startingHeap))
		Tune()
	}, struct{}{})
}

func pace(live int64) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(int(100 * min(max(4*live, leastHeadroom), largeHeadroom+live/2) / live))
	}
}
