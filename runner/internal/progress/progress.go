// Package progress shows on a terminal what a long run is doing.
package progress

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// A run that ends sooner than this shows nothing.
	patience = time.Second
	interval = 100 * time.Millisecond

	clearLine = "\r\x1b[K"
)

// Meter draws one line over and over. A nil Meter does nothing.
type Meter struct {
	stage   atomic.Pointer[stage]
	aside   atomic.Pointer[string]
	done    atomic.Int64
	stop    chan struct{}
	drawing sync.WaitGroup
}

type stage struct {
	name  string
	total int
}

// Start begins drawing on terminal, after a delay.
func Start(terminal io.Writer) *Meter {
	meter := &Meter{stop: make(chan struct{})}
	meter.Stage("Starting", 0)
	meter.drawing.Go(func() { meter.draw(terminal) })
	return meter
}

func (m *Meter) draw(terminal io.Writer) {
	started := time.Now()
	for wait := patience; ; wait = interval {
		select {
		case <-m.stop:
			if wait != patience {
				_, _ = io.WriteString(terminal, clearLine)
			}
			return
		case <-time.After(wait):
		}
		current := m.stage.Load()
		line := current.name
		if aside := m.aside.Load(); aside != nil {
			line = *aside
		} else if current.total > 0 {
			line += fmt.Sprintf(" %d/%d", m.done.Load(), current.total)
		}
		_, _ = fmt.Fprintf(terminal, "%s%s (%.0f s)", clearLine, line, time.Since(started).Seconds())
	}
}

// Stage names the work in hand, which has total steps, or 0 if that is not known.
func (m *Meter) Stage(name string, total int) {
	if m != nil {
		m.done.Store(0)
		m.stage.Store(&stage{name: name, total: total})
	}
}

// Aside names some work in place of the stage, until done is called.
func (m *Meter) Aside(name string) (done func()) {
	if m == nil {
		return func() {}
	}
	aside := &name
	m.aside.Store(aside)
	return func() { m.aside.CompareAndSwap(aside, nil) }
}

// Step counts one step of the stage as done.
func (m *Meter) Step() {
	if m != nil {
		m.done.Add(1)
	}
}

// Stop wipes the line.
func (m *Meter) Stop() {
	if m != nil {
		close(m.stop)
		m.drawing.Wait()
	}
}
