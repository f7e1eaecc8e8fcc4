//go:build unix

// Bench times whole processes on generated trees, counts what other checkers catch, and prints the tables of docs/performance.md. `make bench` runs it.
package main

import (
	"flag"
	"fmt"
	"log"
	"regexp"
	"strings"

	"github.com/crosscheck/crosscheck/tools/fleet"
)

var (
	runnerPath      = flag.String("runner", "bin/runner", "the runner's `path`")
	kubeLinterPath  = flag.String("kube-linter", "bin/tools/kube-linter", "kube-linter's `path`")
	kubeconformPath = flag.String("kubeconform", "bin/tools/kubeconform", "kubeconform's `path`")
	fluxSchemaPath  = flag.String("flux-schema", "", "flux-schema's `path`, without which it is left out")
	schemas         = flag.String("schemas", "", "the `folder` catalog/latest of github.com/fluxcd/flux-schema, without which kubeconform and flux-schema are left out")
	only            = flag.String("only", "", "measure the rows whose first cell matches this `regex`")
	keep            = flag.String("keep", "", "leave the trees in this `folder`, as for profiling")
	mostRuns        = flag.Int("runs", 0, "time each tree at most this many `times`")
)

// The targets.
const (
	ofKubeLinter  = 1.5
	ofKubeconform = 1.0
	mostMiB       = 900
	mostGrowth    = 12
)

// comparison is a plain tree, with the programs to time on it beside the runner.
type comparison struct {
	objects, runs int
	peers         []*program
	// target returns its words, and whether it is met.
	target func(timings) (string, bool)
}

var peers = []*program{kubeLinter, kubeconform, fluxSchema}

var comparisons = []comparison{
	{8, 51, peers, within(ofKubeLinter, kubeLinter)},
	{1_000, 21, peers, within(ofKubeconform, kubeconform)},
	{10_000, 11, peers, within(ofKubeconform, kubeconform)},
	{50_000, 1, []*program{kubeconform, fluxSchema}, func(all timings) (string, bool) {
		return fmt.Sprintf("under %d MiB", mostMiB), all.peakMiB(runner) < mostMiB
	}},
}

func within(factor float64, peer *program) func(timings) (string, bool) {
	return func(all timings) (string, bool) {
		if len(all[peer]) == 0 {
			return "", false
		}
		return fmt.Sprintf("at most %g × %s", factor, peer.name), all.ratio(peer) <= factor
	}
}

const growthRuns = 5

func main() {
	log.SetFlags(0)
	flag.Parse()
	chosen, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	if *schemas == "" {
		log.Println("kubeconform and flux-schema are left out, since they would download their schemas: see docs/performance.md")
	}
	for _, table := range []func(*regexp.Regexp) error{compare, grow, catches} {
		if err := table(chosen); err != nil {
			log.Fatal(err)
		}
		fmt.Println()
	}
}

func compare(chosen *regexp.Regexp) error {
	heading("Objects", "Runner", "Peak memory", "kube-linter", "Ratio", "kubeconform", "Ratio", "flux-schema", "Ratio", "Target", "Met")
	for _, each := range comparisons {
		if !chosen.MatchString(grouped(each.objects)) {
			continue
		}
		all, err := timeOn(each.objects, each.runs, each.peers)
		if err != nil {
			return err
		}
		cells := []string{grouped(each.objects), seconds(all.seconds(runner)), mebibytes(all.peakMiB(runner))}
		for _, peer := range peers {
			if len(all[peer]) == 0 {
				cells = append(cells, "", "")
			} else {
				cells = append(cells, seconds(all.seconds(peer)), fmt.Sprintf("%.2f", all.ratio(peer)))
			}
		}
		if words, met := each.target(all); words != "" {
			cells = append(cells, words, yesOrNo(met))
		}
		row(cells...)
	}
	return nil
}

func grow(chosen *regexp.Regexp) error {
	heading("What grows", "From", "Time", "To", "Time", "Growth", fmt.Sprint("At most ", mostGrowth))
	for _, shape := range fleet.Shapes {
		if !chosen.MatchString(shape.Name) {
			continue
		}
		small, large, err := timeGrowth(shape, growthRuns)
		if err != nil {
			return err
		}
		growth := large.seconds(runner) / small.seconds(runner)
		row(shape.Name, grouped(shape.Size), seconds(small.seconds(runner)), grouped(10*shape.Size), seconds(large.seconds(runner)),
			fmt.Sprintf("%.1f", growth), yesOrNo(growth <= mostGrowth))
	}
	return nil
}

func heading(cells ...string) {
	row(cells...)
	fmt.Println(strings.Repeat("| --- ", len(cells)) + "|")
}

func row(cells ...string) {
	fmt.Printf("| %s |\n", strings.Join(cells, " | "))
}

func grouped(count int) string {
	if count < 1000 {
		return fmt.Sprint(count)
	}
	return fmt.Sprintf("%d,%03d", count/1000, count%1000)
}

func seconds(time float64) string {
	if time < 1 {
		return fmt.Sprintf("%.3f s", time)
	}
	return fmt.Sprintf("%.2f s", time)
}

func mebibytes(size float64) string {
	return fmt.Sprintf("%.0f MiB", size)
}

func yesOrNo(holds bool) string {
	return map[bool]string{true: "yes", false: "no"}[holds]
}
