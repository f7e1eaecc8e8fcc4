//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/crosscheck/crosscheck/tools/fleet"
)

type measurement struct {
	seconds, peakMiB float64
}

// timings holds each program's runs on one tree.
type timings map[*program][]measurement

// patience is the time after which another checker is not run again on one tree.
const patience = 15 * time.Second

var notInName = regexp.MustCompile(`\W+`)

// trial is a tree on disk, with the runs on it so far.
type trial struct {
	name, dir string
	tree      fleet.Tree
	timings   timings
}

func newTrial(shape fleet.Shape, size int) (*trial, error) {
	name := fmt.Sprint(size, " ", shape.Name)
	tree, err := shape.Make(size)
	dir := filepath.Join(*keep, notInName.ReplaceAllString(name, "-"))
	if err == nil && *keep == "" {
		dir, err = os.MkdirTemp("", "bench")
	}
	if err != nil {
		return nil, err
	}
	return &trial{name: name, dir: dir, tree: tree, timings: timings{}}, tree.Write(dir)
}

func (t *trial) remove() {
	if t != nil && *keep == "" {
		_ = os.RemoveAll(t.dir)
	}
}

// time runs each program once more, unless it is not at hand or has used up its time.
func (t *trial) time(programs ...*program) error {
	for _, each := range programs {
		spent := 0.0
		for _, run := range t.timings[each] {
			spent += run.seconds
		}
		if each.arguments() == nil || each != runner && spent > patience.Seconds() {
			continue
		}
		run, output, err := each.run(t.dir)
		if err = cmp.Or(err, each.verify(output, t.tree)); err != nil {
			return fmt.Errorf("%s, on %s: %w", each.name, t.name, err)
		}
		t.timings[each] = append(t.timings[each], run)
	}
	return nil
}

// timeOn runs the runner and its peers in turn, so that a slow moment of the machine falls on all alike.
func timeOn(objects, runs int, peers []*program) (timings, error) {
	plain, err := newTrial(fleet.Plain, objects)
	defer plain.remove()
	for round := 0; err == nil && round < limited(runs); round++ {
		err = plain.time(append([]*program{runner}, peers...)...)
	}
	if err != nil {
		return nil, err
	}
	return plain.timings, nil
}

// timeGrowth runs the runner on a small and a tenfold tree in turn, for the same reason.
func timeGrowth(shape fleet.Shape, runs int) (small, large timings, err error) {
	one, oneErr := newTrial(shape, shape.Size)
	defer one.remove()
	ten, tenErr := newTrial(shape, 10*shape.Size)
	defer ten.remove()
	err = cmp.Or(oneErr, tenErr)
	for round := 0; err == nil && round < limited(runs); round++ {
		err = cmp.Or(one.time(runner, runner, runner), ten.time(runner))
	}
	if err != nil {
		return nil, nil, err
	}
	return one.timings, ten.timings, nil
}

func limited(runs int) int {
	return min(runs, cmp.Or(*mostRuns, runs))
}

// run takes exit 1 to mean findings.
func (p *program) run(dir string) (measurement, []byte, error) {
	path, err := filepath.Abs(*p.path)
	if err != nil {
		return measurement{}, nil, err
	}
	command := exec.Command(path, p.arguments()...)
	command.Dir = dir
	start := time.Now()
	output, err := command.Output()
	seconds := time.Since(start).Seconds()
	if code := command.ProcessState.ExitCode(); code != 0 && code != 1 {
		return measurement{}, nil, err
	}
	usage, _ := command.ProcessState.SysUsage().(*syscall.Rusage)
	peakKiB := float64(usage.Maxrss)
	if runtime.GOOS == "darwin" {
		peakKiB /= 1024
	}
	return measurement{seconds: seconds, peakMiB: peakKiB / 1024}, output, nil
}

// seconds is the median.
func (t timings) seconds(of *program) float64 {
	runs := slices.SortedFunc(slices.Values(t[of]), func(a, b measurement) int { return cmp.Compare(a.seconds, b.seconds) })
	return runs[len(runs)/2].seconds
}

// peakMiB is the highest.
func (t timings) peakMiB(of *program) float64 {
	return slices.MaxFunc(t[of], func(a, b measurement) int { return cmp.Compare(a.peakMiB, b.peakMiB) }).peakMiB
}

func (t timings) ratio(peer *program) float64 {
	return t.seconds(runner) / t.seconds(peer)
}
