package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/tools/oracle/apiserver"
	"github.com/crosscheck/crosscheck/tools/oracle/mutate"
	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

// steersTheServer holds the groups whose objects, once really created, change what the server does or have it call elsewhere.
var steersTheServer = []string{"admissionregistration.k8s.io", "apiextensions.k8s.io", "apiregistration.k8s.io", "flowcontrol.apiserver.k8s.io"}

// restricted are the kinds with the most rules on updates, which are tried more often.
var restricted = []string{"Job", "Pod", "PersistentVolumeClaim", "PersistentVolume", "Service", "StatefulSet"}

// labelUpdates returns the server's verdicts on count changes from one valid object to another.
func labelUpdates(ctx context.Context, server *apiserver.Server, cases []verdicts.Case, number uint64, count int) (updates []verdicts.Update, err error) {
	var schemas mutate.Schemas
	if err := server.OpenAPI(ctx, &schemas); err != nil {
		return nil, err
	}
	var all []verdicts.Object
	byKind := map[string][]verdicts.Object{}
	for _, each := range cases {
		group, _, _ := strings.Cut(fmt.Sprint(each.Object["apiVersion"]), "/")
		if kind := fmt.Sprint(each.Object["kind"]); each.Accepted && !slices.Contains(steersTheServer, group) {
			all, byKind[kind] = append(all, each.Object), append(byKind[kind], each.Object)
		}
	}
	if len(all) == 0 {
		return nil, errors.New("there is no valid object to update")
	}
	var kinds []string
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		if kinds = append(kinds, kind); slices.Contains(restricted, kind) {
			kinds = append(kinds, kind, kind, kind, kind, kind)
		}
	}
	generator, random := mutate.NewGenerator(all, schemas, number), rand.New(rand.NewPCG(number, 1))
	const mostTries = 50
	for tries := 0; len(updates) < count && tries < mostTries*count; tries++ {
		valid := byKind[kinds[random.IntN(len(kinds))]]
		name := fmt.Sprintf("update-%d", tries)
		before := named(valid[random.IntN(len(valid))], name)
		mutant := generator.Vary(before)
		after, title := named(mutant.Object, name), mutant.Change
		if verdict, err := server.Judge(ctx, after); err != nil && !errors.Is(err, apiserver.ErrUndecided) {
			return nil, err
		} else if !verdict.Accepted || reflect.DeepEqual(before, after) {
			continue
		}
		if random.IntN(2) == 0 {
			before, after, title = after, before, "undo "+title
		}
		verdict, err := server.JudgeUpdate(ctx, before, after)
		if errors.Is(err, apiserver.ErrUndecided) || err == nil && !isFairUpdate(before, after, verdict) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("judging %s: %w", title, err)
		}
		updates = append(updates, verdicts.Update{
			ID: name, Family: mutant.Family, Title: title, Before: []verdicts.Object{before}, After: []verdicts.Object{after}, Accepted: verdict.Accepted, Message: verdict.Message,
		})
	}
	log.Printf("seed %d: %d updates of %d kinds", number, len(updates), len(byKind))
	return updates, nil
}

// named gives an object a name of its own in the default namespace, and leaves out the metadata that would keep it from being applied or deleted.
func named(object verdicts.Object, name string) verdicts.Object {
	written, _ := object["metadata"].(verdicts.Object)
	metadata := verdicts.Object{"name": name}
	for _, field := range []string{"labels", "annotations"} {
		if written[field] != nil {
			metadata[field] = written[field]
		}
	}
	object = maps.Clone(object)
	object["metadata"] = metadata
	return object
}

// isFairUpdate is false where this server's verdict is not that of a cluster, whatever the applier.
func isFairUpdate(before, after verdicts.Object, verdict verdicts.Verdict) bool {
	resources := func(object verdicts.Object) any {
		spec, _ := object["spec"].(verdicts.Object)
		return spec["resources"]
	}
	// Whether a claim may grow is up to an admission plugin, and those are off.
	grows := before["kind"] == "PersistentVolumeClaim" && verdict.Accepted && !reflect.DeepEqual(resources(before), resources(after))
	onlyServerSide := before["kind"] == "Deployment" && strings.Contains(verdict.Message, "may not be specified when strategy `type` is 'Recreate'")
	return !grows && !onlyServerSide
}
