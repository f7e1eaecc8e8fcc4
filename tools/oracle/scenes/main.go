// Command scenes plays a file of scenes on a real cluster without nodes, and compares the runner's admission with it.
// It needs etcd on PATH, and kube-controller-manager beside the server. docs/admission.md describes it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/crosscheck/crosscheck/tools/oracle/apiserver"
	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

var (
	binary = flag.String("runner", "bin/runner", "the runner `binary`")
	server = flag.String("server", "kube-apiserver", "the server's `binary`")
	save   = flag.String("save", "", "append the scenes with their verdicts to this `file`")
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("scenes: ")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("name one file of scenes")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	score, err := run(ctx, flag.Arg(0))
	stop()
	if err != nil {
		log.Print(err)
		os.Exit(2)
	}
	disagreements := slices.Concat(score.Missed, score.WronglyRejected)
	for _, each := range disagreements {
		fmt.Printf("%s %s (accepted: %t)\n    %s\n", each.ID, each.Change, each.Accepted, each.Reason)
	}
	if fmt.Println(score); len(disagreements) > 0 {
		os.Exit(1)
	}
}

func run(ctx context.Context, file string) (verdicts.Score, error) {
	scenes, err := verdicts.ReadLines[verdicts.Scene](file)
	if err != nil {
		return verdicts.Score{}, err
	}
	var version string
	err = apiserver.With(ctx, apiserver.Options{Binary: *server, Cluster: true}, func(ctx context.Context, cluster *apiserver.Server) (err error) {
		if version, err = cluster.Version(ctx); err == nil {
			scenes, err = play(ctx, cluster, scenes)
		}
		return err
	})
	if err == nil && *save != "" {
		err = verdicts.Append(*save, scenes)
	}
	if err != nil {
		return verdicts.Score{}, err
	}
	return verdicts.Runner{Binary: *binary}.ScoreScenes(ctx, scenes, version)
}

// play returns the scenes that the cluster decides, with its verdicts.
func play(ctx context.Context, cluster *apiserver.Server, scenes []verdicts.Scene) (decided []verdicts.Scene, err error) {
	if err := cluster.AddNode(ctx); err != nil {
		return nil, err
	}
	for _, scene := range scenes {
		switch scene.Message, err = cluster.Play(ctx, scene.Objects); {
		case errors.Is(err, apiserver.ErrUndecided) && ctx.Err() == nil:
			log.Printf("%s is left out: %v", scene.ID, err)
		case err != nil:
			return nil, fmt.Errorf("playing %s: %w", scene.ID, err)
		default:
			scene.Accepted = scene.Message == ""
			decided = append(decided, scene)
		}
	}
	return decided, nil
}
