// Package collector sets the pace of Go's garbage collector. That holds for the whole process, so only main imports it.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// Between two collections the heap may grow by six times what is live, within these bounds. A very large one may grow by half.
	leastHeadroom = 96 << 20
	mostHeadroom  = 224 << 20

	// hugeHeap holds the heap of about 50,000 objects.
	hugeHeap = 640 << 20

	// startingHeap is the size from which the runtime counts GOGC before its first collection.
	startingHeap = 4 << 20
)

// The libraries allocate several megabytes as they are initialised, and keep nearly all of it. This package
// imports so little that Go initialises it before most of them, in time to save two useless collections.
func init() {
	useHugePages(hugeHeap)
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
		debug.SetGCPercent(int(100 * max(min(max(6*live, leastHeadroom), mostHeadroom), live/2) / live))
	}
}
