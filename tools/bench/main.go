//go:build unix

// Bench times the whole `runner test` process against kube-linter on generated trees. `make bench` runs it.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/crosscheck/crosscheck/tools/fleet"
)

// scenario is a tree, how often to time it, and whether kube-linter ends on it in reasonable time.
type scenario struct {
	name     string
	fleet    fleet.Fleet
	runs     int
	compared bool
}

var scenarios = []scenario{
	{"plain", fleet.Fleet{Objects: 8, Namespaces: 20}, 21, true},
	{"plain", fleet.Fleet{Objects: 1_000, Namespaces: 20}, 11, true},
	{"plain", fleet.Fleet{Objects: 10_000, Namespaces: 20}, 3, true},
	{"plain", fleet.Fleet{Objects: 100_000, Namespaces: 20}, 1, false},
	{"one namespace", fleet.Fleet{Objects: 4_000, Namespaces: 1}, 3, false},
	{"one namespace", fleet.Fleet{Objects: 40_000, Namespaces: 1}, 1, false},
	{"one file", fleet.Fleet{Objects: 4_000, Namespaces: 20, Layout: fleet.OneFile}, 3, false},
	{"one file", fleet.Fleet{Objects: 40_000, Namespaces: 20, Layout: fleet.OneFile}, 1, false},
	{"overlays", fleet.Fleet{Objects: 400, Namespaces: 1, Layout: fleet.Overlays}, 3, false},
	{"overlays", fleet.Fleet{Objects: 4_000, Namespaces: 1, Layout: fleet.Overlays}, 1, false},
	{"all faulty", fleet.Fleet{Objects: 2_000, Namespaces: 1, Faulty: true}, 3, false},
	{"all faulty", fleet.Fleet{Objects: 20_000, Namespaces: 1, Faulty: true}, 1, false},
}

var (
	runner     = flag.String("runner", "bin/runner", "the runner's `path`")
	kubeLinter = flag.String("kube-linter", "bin/tools/kube-linter", "kube-linter's `path`")
	only       = flag.String("only", "", "run the scenarios whose \"NAME OBJECTS\" matches this `regex`")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	chosen, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("| Tree | Objects | Runner | Per object | Peak memory | Parsing alone | kube-linter | Ratio |")
	fmt.Println("| --- | --- | --- | --- | --- | --- | --- | --- |")
	for _, scenario := range scenarios {
		if !chosen.MatchString(fmt.Sprint(scenario.name, " ", scenario.fleet.Objects)) {
			continue
		}
		if err := scenario.report(); err != nil {
			log.Fatalf("%s, %d objects: %v", scenario.name, scenario.fleet.Objects, err)
		}
	}
}

func (s scenario) report() error {
	scratch, err := os.MkdirTemp("", "crosscheck-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	dir := filepath.Join(scratch, "fleet")
	if err := s.fleet.Write(dir); err != nil {
		return err
	}
	var ours, theirs, floor, ratios, memory []float64
	for range s.runs {
		run, err := timeProcess(*runner, "test", dir, "--format", "json")
		if err == nil {
			err = s.verify(run.output)
		}
		if err != nil {
			return err
		}
		parsing, err := timeParsing(dir)
		if err != nil {
			return err
		}
		ours, memory, floor = append(ours, run.seconds), append(memory, run.peakMiB), append(floor, parsing)
		if s.compared {
			peer, err := timeProcess(*kubeLinter, "lint", dir)
			if err != nil {
				return err
			}
			theirs, ratios = append(theirs, peer.seconds), append(ratios, run.seconds/peer.seconds)
		}
	}
	comparison := "| |"
	if s.compared {
		comparison = fmt.Sprintf("%.2f s | %.2f |", median(theirs), median(ratios))
	}
	perObject := time.Duration(median(ours) / float64(s.fleet.Objects) * float64(time.Second))
	fmt.Printf("| %s | %d | %.2f s | %d µs | %.0f MiB | %.2f s | %s\n",
		s.name, s.fleet.Objects, median(ours), perObject.Microseconds(), median(memory), median(floor), comparison)
	return nil
}

// verify makes sure that the run that was timed did all of its work.
func (s scenario) verify(output []byte) error {
	var report struct {
		Summary struct{ Objects, Errors, Warnings int }
	}
	if err := json.Unmarshal(output, &report); err != nil {
		return err
	}
	if got := report.Summary; got.Objects != s.fleet.Objects || got.Errors+got.Warnings < s.fleet.Findings() {
		return fmt.Errorf("the runner reported %+v, but the tree has at least %d findings", got, s.fleet.Findings())
	}
	return nil
}
