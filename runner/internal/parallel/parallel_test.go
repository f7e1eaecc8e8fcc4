package parallel_test

import (
	"sync/atomic"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

func TestTimesCallsEachIndexOnce(t *testing.T) {
	t.Parallel()
	for _, count := range []int{0, 1, 2, 199, 200, 201, 10_007} {
		calls := make([]atomic.Int32, count)
		parallel.Times(count, func(index int) { calls[index].Add(1) })
		for index := range calls {
			if got := calls[index].Load(); got != 1 {
				t.Fatalf("index %d of %d was called %d times", index, count, got)
			}
		}
	}
}
