//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	yaml "go.yaml.in/yaml/v2"
	"golang.org/x/sync/errgroup"
)

type measurement struct {
	seconds, peakMiB float64
	output           []byte
}

// timeProcess runs a linter, for which exit 1 means findings.
func timeProcess(program string, args ...string) (measurement, error) {
	command := exec.Command(program, args...)
	start := time.Now()
	output, err := command.Output()
	seconds := time.Since(start).Seconds()
	if code := command.ProcessState.ExitCode(); code != 0 && code != 1 {
		return measurement{}, fmt.Errorf("%s: %w", program, err)
	}
	usage, _ := command.ProcessState.SysUsage().(*syscall.Rusage)
	peakKiB := float64(usage.Maxrss)
	if runtime.GOOS == "darwin" {
		peakKiB /= 1024
	}
	return measurement{seconds: seconds, peakMiB: peakKiB / 1024, output: output}, nil
}

// timeParsing reads and parses the tree's YAML on all cores, which no checker can do without.
func timeParsing(dir string) (seconds float64, err error) {
	start := time.Now()
	files, err := doublestar.FilepathGlob(dir + "/**/*.yaml")
	if err != nil {
		return 0, err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return 0, err
		}
		for document := range strings.SplitSeq(string(data), "\n---\n") {
			group.Go(func() error { return yaml.Unmarshal([]byte(document), new(any)) })
		}
	}
	err = group.Wait()
	return time.Since(start).Seconds(), err
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
