package collector

import (
	"math"
	"runtime"
	"runtime/debug"
	"syscall"
)

// useHugePages asks Linux to back the heap's first bytes with huge pages, which most systems give only on request.
// Touching memory for the first time is otherwise a sixth of a large run. Only the pages that are used count as memory.
func useHugePages(bytes int) {
	// Under `ulimit -v`, memory that is never used counts too.
	var addressSpace syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &addressSpace) != nil || addressSpace.Cur != math.MaxUint64 {
		return
	}
	// The block is dropped at once, and the heap then takes its place.
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	_ = syscall.Madvise(make([]byte, bytes), syscall.MADV_HUGEPAGE) // A kernel without them refuses, and nothing is lost.
	runtime.GC()
}
