package hugepages

import (
	"runtime"
	"syscall"
)

// advised holds the heap of about 50,000 objects.
const advised = 640 << 20

// ballast puts off the next collection until package collector has set the pace.
const ballast = 3 << 20

func init() {
	// Under `ulimit -v`, memory that is never used counts too.
	var addressSpace syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &addressSpace) != nil || addressSpace.Cur != ^uint64(0) {
		return
	}
	kept := make([]byte, ballast)
	// The block is dropped at once, and the heap then takes its place.
	_ = syscall.Madvise(make([]byte, advised), syscall.MADV_HUGEPAGE) // A kernel without them refuses, and nothing is lost.
	runtime.GC()
	runtime.KeepAlive(kept)
}
