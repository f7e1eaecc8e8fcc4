package sandbox_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
)

func recurse(depth int) int { return recurse(depth+1) + 1 } //nolint:staticcheck // Its endlessness is what is tested.

var job = sandbox.Job[string, string]{Name: "test", Memory: 64 << 20, Time: time.Minute, Run: func(input string, note func(string)) string {
	note("doing " + input)
	fmt.Println("a library's remark")
	switch input {
	case "fatal":
		log.Fatal("hunter2")
	case "stack":
		return fmt.Sprint(recurse(0))
	case "heap":
		for kept := [][]byte{}; ; time.Sleep(time.Millisecond) {
			kept = append(kept, make([]byte, 8<<20))
		}
	case "hang":
		time.Sleep(time.Hour)
	}
	return fmt.Sprint(os.Getpid())
}}

func TestMain(m *testing.M) {
	sandbox.Serve(job)
	m.Run()
}

func TestAChildIsKeptUntilItFails(t *testing.T) {
	pool := sandbox.NewPool()
	defer pool.Close()
	for input, want := range map[string]string{"fatal": "cannot handle", "stack": "recurses without end", "heap": "limit of 64 MiB"} {
		first, _ := job.Do(t.Context(), pool, "")
		if second, err := job.Do(t.Context(), pool, ""); err != nil || first != second || first == fmt.Sprint(os.Getpid()) {
			t.Errorf("two jobs ran in %q and %q: %v", first, second, err)
		}
		_, err := job.Do(t.Context(), pool, input)
		if failure, failed := errors.AsType[*sandbox.Failure](err); !failed || !strings.Contains(err.Error(), want) || failure.Note != "doing "+input {
			t.Errorf("%s: got %#v", input, err)
		}
	}
}

func TestAJobIsStopped(t *testing.T) {
	pool := sandbox.NewPool()
	defer pool.Close()
	hasty := job
	hasty.Time = 50 * time.Millisecond
	if _, err := hasty.Do(t.Context(), pool, "hang"); err == nil || !strings.Contains(err.Error(), "limit of 50ms") {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := job.Do(ctx, pool, "hang"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
