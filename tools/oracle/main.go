// Command oracle compares the runner with a real kube-apiserver, on fresh mutations of valid objects.
// It needs etcd on PATH. docs/api-server.md describes it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/crosscheck/crosscheck/tools/oracle/apiserver"
	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

var (
	seed    = flag.Uint64("seed", uint64(time.Now().Unix()), "`number` that decides the mutations; the time unless given")
	count   = flag.Int("count", 10000, "how many mutants to judge")
	updates = flag.Int("updates", 2000, "how many updates to judge")
	atLeast = flag.Float64("at-least", 99, "`percentage` of the server's rejections that the runner must catch")
	binary  = flag.String("runner", "bin/runner", "the runner `binary`")
	server  = flag.String("server", "kube-apiserver", "the server's `binary`, of any version from 1.29")
	stored  = flag.Bool("stored", false, "keep with each verdict what the server made of the object")
	seeds   = flag.String("seeds", "testdata/seeds/*.yaml", "`pattern` of the files that hold valid objects")
	folder  = flag.String("verdicts", "testdata/verdicts", "`folder` whose crds.jsonl defines the custom kinds")
	record  = flag.String("record", "", "append the disagreements to this `file`")
	save    = flag.String("save", "", "append every verdict to this `file`")
	replay  = flag.String("replay", "", "score the verdicts in this `file`, and start no server")

	recordUpdates = flag.String("record-updates", "", "append the updates that the runner judges otherwise to this `file`")
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("oracle: ")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	score, ofUpdates, err := run(ctx)
	stop()
	if err != nil {
		log.Print(err)
		os.Exit(2)
	}
	printEach("missed", slices.Concat(score.Missed, ofUpdates.Missed))
	printEach("wrongly rejected", slices.Concat(score.WronglyRejected, ofUpdates.WronglyRejected))
	fmt.Printf("%s\n%s\n", score, ofUpdates)
	if min(score.Caught(), ofUpdates.Caught()) < *atLeast || len(score.WronglyRejected)+len(ofUpdates.WronglyRejected) > 0 {
		os.Exit(1)
	}
}

func run(ctx context.Context) (score verdicts.Score, ofUpdates verdicts.UpdateScore, err error) {
	crds, err := verdicts.ReadCRDs(*folder)
	if err != nil {
		return score, ofUpdates, err
	}
	runner := verdicts.Runner{Binary: *binary, CRDs: crds}
	var cases []verdicts.Case
	var changes []verdicts.Update
	if *replay != "" {
		cases, err = verdicts.Read(*replay)
	} else {
		cases, changes, err = askServer(ctx, crds)
	}
	if err == nil && *save != "" {
		err = verdicts.Append(*save, cases)
	}
	if err != nil {
		return score, ofUpdates, err
	}

	if score, err = runner.Score(ctx, cases); err == nil && len(changes) > 0 {
		ofUpdates, err = runner.ScoreUpdates(ctx, changes, cases[0].Version)
	}
	if err == nil && *recordUpdates != "" {
		err = verdicts.Append(*recordUpdates, ofUpdates.Disputed)
	}
	if err != nil || *record == "" {
		return score, ofUpdates, err
	}
	var found []verdicts.Case
	for _, each := range slices.Concat(score.Missed, score.WronglyRejected) {
		found = append(found, each.Case)
	}
	return score, ofUpdates, verdicts.Append(*record, found)
}

func askServer(ctx context.Context, crds []verdicts.Object) (cases []verdicts.Case, changes []verdicts.Update, err error) {
	valid, err := verdicts.ReadSeeds(*seeds)
	if err != nil {
		return nil, nil, err
	}
	err = apiserver.With(ctx, apiserver.Options{Binary: *server}, func(ctx context.Context, server *apiserver.Server) error {
		version, err := server.Version(ctx)
		if err != nil {
			return err
		}
		log.Printf("asking kube-apiserver %s", version)
		if cases, err = label(ctx, server, crds, valid, *seed, *count); err != nil {
			return err
		}
		for i := range cases {
			if cases[i].Version = version; *stored && cases[i].Accepted {
				reply, err := server.Create(ctx, cases[i].Object, "dryRun=All")
				if err != nil {
					return err
				}
				cases[i].Stored = reply.Stored
				metadata, _ := reply.Stored["metadata"].(verdicts.Object)
				delete(metadata, "managedFields")
			}
		}
		changes, err = labelUpdates(ctx, server, cases, *seed, *updates)
		return err
	})
	return cases, changes, err
}

func printEach(what string, disagreements []verdicts.Disagreement) {
	for _, each := range disagreements {
		fmt.Printf("%s %s %v (%s)\n    %s\n", what, each.ID, each.Object["kind"], each.Change, each.Reason)
	}
}
