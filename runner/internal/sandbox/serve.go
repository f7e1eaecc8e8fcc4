package sandbox

import (
	"bufio"
	"cmp"
	"encoding/gob"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// childArgument makes the program a child.
const childArgument = "__render"

const (
	maxStack = 64 << 20
	// watchEvery is short enough that little memory is touched between two looks at the heap.
	watchEvery = 5 * time.Millisecond
)

// Servable is a Job of any types.
type Servable interface {
	name() string
	receive(from *gob.Decoder, s *server) (work func(), err error)
}

// Serve does jobs until its parent is done with it, and exits, if the process is a pool's child. Otherwise
// it returns at once. A program that uses a Pool calls it first of all, and so does a test's TestMain.
func Serve(jobs ...Servable) {
	if len(os.Args) != 2 || os.Args[1] != childArgument {
		return
	}
	s := &server{out: bufio.NewWriter(os.Stdout)}
	s.answers, os.Stdout = gob.NewEncoder(s.out), os.Stderr
	debug.SetMaxStack(maxStack)
	debug.SetGCPercent(400)
	go s.watchMemory()

	// The next request is awaited during the work, so that a child never outlives its parent.
	for requests := gob.NewDecoder(os.Stdin); ; {
		var name string
		if requests.Decode(&name) != nil {
			os.Exit(0)
		}
		index := slices.IndexFunc(jobs, func(job Servable) bool { return job.name() == name })
		if index < 0 {
			s.fail("the program does not serve the job " + name)
		}
		work, err := jobs[index].receive(requests, s)
		if err != nil {
			s.fail(err.Error())
		}
		go work()
	}
}

type server struct {
	sending sync.Mutex
	out     *bufio.Writer
	answers *gob.Encoder
	// memory is the limit of the job in hand, and 0 between jobs.
	memory atomic.Uint64
}

func (j Job[In, Out]) name() string { return j.Name }

func (j Job[In, Out]) receive(from *gob.Decoder, s *server) (work func(), err error) {
	var input In
	err = from.Decode(&input)
	return func() {
		debug.SetMemoryLimit(int64(j.Memory) * 3 / 4)
		s.memory.Store(j.Memory)
		output := j.Run(input, func(note string) { s.send(frame{Note: note}) })
		s.memory.Store(0)
		s.send(frame{OutputFollows: true}, output)
	}, err
}

// send exits if the parent is gone.
func (s *server) send(values ...any) {
	var err error
	s.sending.Lock()
	for _, value := range values {
		err = cmp.Or(err, s.answers.Encode(value))
	}
	err = cmp.Or(err, s.out.Flush())
	s.sending.Unlock()
	if err != nil {
		os.Exit(1)
	}
}

func (s *server) fail(why string) {
	s.send(frame{Failure: why})
	os.Exit(1)
}

func (s *server) watchMemory() {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	heap := func() uint64 {
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	for range time.Tick(watchEvery) {
		limit := s.memory.Load()
		if limit == 0 || heap() <= limit {
			continue
		}
		// A heap a little over the limit may be mostly garbage, so collect first. One far over it is stopped at once.
		if heap() < 3*limit/2 {
			runtime.GC()
		}
		if heap() > limit {
			s.fail(fmt.Sprintf("it needs more than the limit of %d MiB of memory", limit>>20))
		}
	}
}
