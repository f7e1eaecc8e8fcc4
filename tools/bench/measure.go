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

// patience is the time after which a program is not run again on one tree.
const patience = 12 * time.Second

var notInName = regexp.MustCompile(`\W+`)

// timeOn runs the runner and its peers in turn, so that a slow moment of the machine falls on all alike.
func timeOn(shape fleet.Shape, size, runs int, peers ...*program) (timings, error) {
	scratch := *keep
	if scratch == "" {
		var err error
		if scratch, err = os.MkdirTemp("", "bench"); err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(scratch) }()
	}
	dir := filepath.Join(scratch, fmt.Sprint(size, "-", notInName.ReplaceAllString(shape.Name, "-")))
	tree, err := shape.Make(size)
	if err = cmp.Or(err, tree.Write(dir)); err != nil {
		return nil, err
	}
	all, spent := timings{}, map[*program]float64{}
	for range min(runs, cmp.Or(*mostRuns, runs)) {
		for _, each := range append([]*program{runner}, peers...) {
			if each.arguments() == nil || spent[each] > patience.Seconds() {
				continue
			}
			run, output, err := each.run(dir)
			if err = cmp.Or(err, each.verify(output, tree)); err != nil {
				return nil, fmt.Errorf("%s, on %d %s: %w", each.name, size, shape.Name, err)
			}
			all[each], spent[each] = append(all[each], run), spent[each]+run.seconds
		}
	}
	return all, nil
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
