package progress_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/crosscheck/crosscheck/runner/internal/progress"
)

func TestOnlyALongRunShowsProgress(t *testing.T) {
	t.Parallel()
	for duration, want := range map[time.Duration]string{
		950 * time.Millisecond:  "",
		1050 * time.Millisecond: "\r\x1b[KChecking objects 1/8 (1 s)\r\x1b[K",
	} {
		// The clock in here is simulated.
		synctest.Test(t, func(t *testing.T) {
			var terminal strings.Builder
			meter := progress.Start(&terminal)
			meter.Stage("Checking objects", 8)
			meter.Step()
			meter.Aside("Over")()
			time.Sleep(duration)
			meter.Stop()
			if terminal.String() != want {
				t.Errorf("after %s: %q, want %q", duration, terminal.String(), want)
			}
		})
	}
}

func TestAnAsideStandsForTheStage(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		meter := progress.Start(&terminal)
		meter.Aside("Waiting")
		time.Sleep(1050 * time.Millisecond)
		meter.Stop()
		if !strings.Contains(terminal.String(), "Waiting (1 s)") {
			t.Errorf("got %q", terminal.String())
		}
	})
}
