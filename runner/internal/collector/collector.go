// Package collector sets the pace of Go's garbage collector. That holds for the whole process, so only main imports it.
package collector

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	_ "github.com/crosscheck/crosscheck/runner/internal/collector/hugepages" // It works as it is initialised.
)

const (
	// Between two collections the heap may grow by four times what is live, so that their cost is in step with the input.
	// It may always grow by leastHeadroom, but past largeHeap only by half.
	leastHeadroom = 96 << 20
	largeHeap     = 560 << 20

	// glance is how often the size of what is live is looked up.
	glance = 20 * time.Millisecond

	// startingHeap is about the size from which the runtime counts GOGC at the start, with the program's globals.
	startingHeap = 6 << 20
)

// The libraries allocate several megabytes as they are initialised, and keep nearly all of it. This package
// imports so little that Go initialises it before most of them, in time to save two useless collections.
func init() {
	pace(startingHeap)
}

// Tune trades a bounded amount of memory for fewer collections, from now on. No fixed GOGC suits both a small run and a large one.
func Tune() {
	// A cleanup would tell of each collection, but often so late that the heap has already passed its next goal.
	go func() {
		sample, paced := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, int64(startingHeap)
		for range time.Tick(glance) {
			metrics.Read(sample)
			if live := max(int64(sample[0].Value.Uint64()), startingHeap); live != paced {
				pace(live)
				paced = live
			}
		}
	}()
}

func pace(live int64) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(int(100 * max(min(4*live, largeHeap-live), leastHeadroom, live/2) / live))
	}
}
