// Package sandbox runs libraries in a child process of the runner itself.
//
// Helm and kustomize print to the standard streams, keep global state, and can fill the stack or the heap
// or never return. None of that can be undone within one Go process, but a child can be killed.
package sandbox

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// Job is work that a child can do. Its input and output are all that it shares with the run.
type Job[In, Out any] struct {
	Name string
	// Memory is the most that the child's heap may hold, in bytes.
	Memory uint64
	Time   time.Duration
	// Run may call note to say where it has got to, which is all that is known of a child that dies.
	Run func(input In, note func(string)) Out
}

// Failure tells why a child gave no output.
type Failure struct {
	Cause error
	// Note is the last note that the job sent before it failed.
	Note string
}

func (f *Failure) Error() string { return f.Cause.Error() }
func (f *Failure) Unwrap() error { return f.Cause }

// frame is what a child sends before its output, or in place of it.
type frame struct {
	Note, Failure string
	OutputFollows bool
}

// Do runs the job in one of the pool's children. An error is a *Failure.
func (j Job[In, Out]) Do(ctx context.Context, pool *Pool, input In) (output Out, err error) {
	worker, err := pool.take(ctx)
	if err != nil {
		return output, &Failure{Cause: fmt.Errorf("the runner cannot start itself: %w", err)}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, j.Time, fmt.Errorf("it took longer than the limit of %s", j.Time))
	defer cancel()
	spare := context.AfterFunc(ctx, worker.kill)
	note, err := worker.ask(j.Name, input, &output)
	if spared := spare(); err == nil && spared {
		pool.slots <- worker
		return output, nil
	}
	worker.stop()
	pool.slots <- nil
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	} else if errors.Is(err, errDied) {
		err = worker.lastWords.cause()
	}
	return output, &Failure{Cause: err, Note: note}
}

// Pool keeps a child for each core, and starts each when it is first needed.
type Pool struct {
	// slots holds the idle children, and nil for each that has not been started.
	slots chan *child
}

// NewPool returns a pool with no child yet.
func NewPool() *Pool {
	pool := &Pool{slots: make(chan *child, runtime.GOMAXPROCS(0))}
	for range cap(pool.slots) {
		pool.slots <- nil
	}
	return pool
}

// Close ends the children, once they are idle. The pool starts new ones if it is used again.
func (p *Pool) Close() {
	for range cap(p.slots) {
		if worker := <-p.slots; worker != nil {
			worker.stop()
		}
	}
	for range cap(p.slots) {
		p.slots <- nil
	}
}

// take prefers a child that is running to starting another.
func (p *Pool) take(ctx context.Context) (*child, error) {
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	worker := <-p.slots
	for tries := len(p.slots); worker == nil && tries > 0; tries-- {
		p.slots <- nil
		worker = <-p.slots
	}
	if worker != nil {
		return worker, nil
	}
	worker, err := start()
	if err != nil {
		p.slots <- nil
	}
	return worker, err
}

// child is a process that does one job at a time.
type child struct {
	command   *exec.Cmd
	requests  *gob.Encoder
	answers   *gob.Decoder
	lastWords lastWords
}

func start() (*child, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	worker := &child{command: exec.Command(self, childArgument)}
	worker.command.Stderr = &worker.lastWords
	var in io.Writer
	var out io.Reader
	if in, err = worker.command.StdinPipe(); err == nil {
		out, err = worker.command.StdoutPipe()
	}
	if err != nil {
		return nil, err
	}
	worker.requests, worker.answers = gob.NewEncoder(in), gob.NewDecoder(out)
	return worker, worker.command.Start()
}

var errDied = errors.New("the child died")

func (c *child) ask(job string, input, output any) (note string, err error) {
	// A child that has stopped reading may still have said why.
	_ = errors.Join(c.requests.Encode(job), c.requests.Encode(input))
	for {
		var next frame
		switch err := c.answers.Decode(&next); {
		case err != nil:
			return note, errDied
		case next.Failure != "":
			return note, errors.New(next.Failure)
		case !next.OutputFollows:
			note = next.Note
		case c.answers.Decode(output) != nil:
			return note, errDied
		default:
			return note, nil
		}
	}
}

func (c *child) kill() {
	_ = c.command.Process.Kill() // It may have ended already.
}

func (c *child) stop() {
	c.kill()
	_ = c.command.Wait() // It was killed.
}
