package render

import (
	"bytes"
	"io"
	"log"
	"os"
	"runtime/debug"
	"sync"
)

var quiet struct {
	sync.Mutex
	callers      int
	null, stderr *os.File
	log          io.Writer
}

// Quiet silences the remarks that Helm and kustomize print, until restore is called. Neither has a setting
// for it, so this replaces os.Stderr and the standard logger's output. Whoever holds the real ones still prints.
func Quiet() (restore func()) {
	quiet.Lock()
	defer quiet.Unlock()
	if quiet.null == nil {
		quiet.null, _ = os.OpenFile(os.DevNull, os.O_WRONLY, 0) // Writes to a nil file fail, which is as quiet.
	}
	if quiet.callers++; quiet.callers == 1 {
		quiet.stderr, quiet.log = os.Stderr, log.Writer()
		os.Stderr = quiet.null
		log.SetOutput(fatalTrap{})
	}
	return func() {
		quiet.Lock()
		defer quiet.Unlock()
		if quiet.callers--; quiet.callers == 0 {
			os.Stderr = quiet.stderr
			log.SetOutput(quiet.log)
		}
	}
}

// fatalTrap drops log lines. It turns log.Fatal, which kustomize calls on some bad input, into a panic for Guard.
type fatalTrap struct{}

func (fatalTrap) Write(line []byte) (int, error) {
	if bytes.Contains(debug.Stack(), []byte("\nlog.Fatal")) {
		panic("it stopped on input that it cannot handle")
	}
	return len(line), nil
}
