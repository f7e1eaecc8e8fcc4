// Package hugepages asks Linux, once it is imported, to back the heap with huge pages, which most systems give only on request.
// Touching memory for the first time is otherwise a tenth of a run. Only the pages that are used count as memory.
//
// It imports next to nothing, so that Go initialises it before the libraries, which allocate several megabytes.
package hugepages
