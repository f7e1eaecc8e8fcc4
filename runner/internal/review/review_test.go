package review_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/review"
)

func objectOf(kind, name, more string) *manifest.Object {
	apiVersion := map[string]string{"Job": "batch/v1", "Kustomization": "kustomize.toolkit.fluxcd.io/v1", "Application": "argoproj.io/v1alpha1"}[kind]
	if apiVersion == "" {
		apiVersion = "v1"
	}
	text := fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {namespace: a, name: %s}, %s}", apiVersion, kind, name, more)
	return parse.Manifests("a.yaml", []byte(text)).Objects[0]
}

func configMap(name string) *manifest.Object { return objectOf("ConfigMap", name, "") }

func via(applier manifest.Applier, owner, object *manifest.Object) *manifest.Object {
	object.Delivery = &manifest.Delivery{Applier: applier, Owner: owner, Claimed: true}
	return object
}

func setOf(name string, objects ...*manifest.Object) *manifest.Set {
	return &manifest.Set{ID: name, Name: name, Objects: objects}
}

func pair(before, after *manifest.Set) *review.Pairing {
	return review.Pair([]*manifest.Set{before}, []*manifest.Set{after})
}

func TestMovedSetsArePairedByTheirFolders(t *testing.T) {
	before := []*manifest.Set{setOf("k8s/prod", configMap("a")), setOf("k8s/dev", configMap("a")), setOf("gone", configMap("b"))}
	after := []*manifest.Set{setOf("deploy/dev", configMap("a")), setOf("deploy/prod", configMap("a")), setOf("new", configMap("c"))}
	var got []string
	for _, cluster := range review.Pair(before, after).After {
		if cluster.Other != nil {
			got = append(got, cluster.Other.Name()+" "+cluster.Name())
		}
	}
	if fmt.Sprint(got) != "[k8s/dev deploy/dev k8s/prod deploy/prod]" {
		t.Error(got)
	}
}

func TestWhatIsOld(t *testing.T) {
	for name, test := range map[string]struct {
		change func(old, now *manifest.Finding)
		want   bool
	}{
		"moved and reworded": {func(_, now *manifest.Finding) {
			now.Location.File, now.Location.Line, now.Message = "b.yaml", 9, "other"
		}, true},
		"less severe":   {func(_, now *manifest.Finding) { now.Severity = manifest.Warning }, true},
		"more severe":   {func(old, _ *manifest.Finding) { old.Severity = manifest.Warning }, false},
		"another field": {func(_, now *manifest.Finding) { now.Path = manifest.Path{"spec"} }, false},
		"another set":   {func(_, now *manifest.Finding) { now.Sets = []string{"dev", "prod"} }, false},
		"another target": {func(old, now *manifest.Finding) {
			old.Reference, now.Reference = &manifest.Reference{Name: "x"}, &manifest.Reference{Name: "y"}
		}, false},
	} {
		sets := func() []*manifest.Set {
			return []*manifest.Set{setOf("dev", configMap("a")), setOf("prod", configMap("a"))}
		}
		findings := func() []manifest.Finding {
			return []manifest.Finding{{Rule: "rule", Severity: manifest.Error, Object: configMap("a"), Path: manifest.Path{"data"}, Sets: []string{"dev"}}}
		}
		before, after := findings(), findings()
		test.change(&before[0], &after[0])
		if review.Pair(sets(), sets()).MarkOld(before, after); after[0].InBase != test.want {
			t.Errorf("%s: want %v", name, test.want)
		}
	}
}

func TestWhoIsSparedAnUpdate(t *testing.T) {
	annotated := func(kind, key, value string) *manifest.Object {
		return objectOf(kind, "a", "").With(manifest.Path{"metadata", "annotations", key}, value)
	}
	forcing := objectOf("Kustomization", "apps", "spec: {force: true}")
	const options = "argocd.argoproj.io/sync-options"
	for name, test := range map[string]struct {
		object *manifest.Object
		spared bool
		doubts int
	}{
		"nobody":                    {objectOf("Job", "a", ""), false, 0},
		"Flux with force":           {via(manifest.Flux, forcing, objectOf("Job", "a", "")), true, 1},
		"a forced claim":            {via(manifest.Flux, forcing, objectOf("PersistentVolumeClaim", "a", "")), false, 1},
		"Argo CD with both":         {via(manifest.ArgoCD, nil, annotated("Job", options, "Force=true,Replace=true")), true, 1},
		"Argo CD with Replace":      {via(manifest.ArgoCD, nil, annotated("Job", options, "Replace=true")), false, 0},
		"another tool's option":     {via(manifest.Flux, nil, annotated("Job", options, "Force=true,Replace=true")), false, 0},
		"a Helm hook":               {via(manifest.Helm, nil, annotated("Job", manifest.HelmHook, "pre-upgrade")), true, 0},
		"a Job that removes itself": {objectOf("Job", "a", "spec: {ttlSecondsAfterFinished: 1}"), false, 1},
	} {
		past := pair(setOf("a", test.object.Copy()), setOf("a", test.object)).Pasts(nil)[test.object]
		if past.Spared != test.spared || len(past.Doubts) != test.doubts {
			t.Errorf("%s: %+v", name, past)
		}
	}
}

func TestABaseWithErrorsMayNeverHaveBeenApplied(t *testing.T) {
	for rule, want := range map[string]bool{"config-data": true, "image-reference": false} {
		old, now := configMap("a"), configMap("a")
		findings := []manifest.Finding{{Rule: rule, Category: "invalid", Severity: manifest.Error, Object: old}}
		if pair(setOf("a", old), setOf("a", now)).Pasts(findings)[now].Refused != want {
			t.Errorf("%s: want %v", rule, want)
		}
	}
}

func TestPruned(t *testing.T) {
	for name, test := range map[string]struct {
		applier           manifest.Applier
		kind, spec        string
		isOwnerUnrendered bool
		want              string
	}{
		"Flux prunes":         {manifest.Flux, "Kustomization", "prune: true", false, "kustomize.toolkit.fluxcd.io/prune: disabled"},
		"Flux does not":       {manifest.Flux, "Kustomization", "prune: false", false, ""},
		"it is only not seen": {manifest.Flux, "Kustomization", "prune: true", true, ""},
		"Argo CD prunes":      {manifest.ArgoCD, "Application", "syncPolicy: {automated: {prune: true}}", false, "Prune=false"},
		"Argo CD does not":    {manifest.ArgoCD, "Application", "syncPolicy: {automated: {}}", false, ""},
	} {
		owner := objectOf(test.kind, "apps", "spec: {"+test.spec+"}")
		before := setOf("a", owner, via(test.applier, owner, objectOf("PersistentVolumeClaim", "data", "")), via(test.applier, owner, configMap("a")))
		var blind review.Blind
		if test.isOwnerUnrendered {
			blind = review.Blind{{Object: owner}}
		}
		switch got := pair(before, setOf("a", owner.Copy())).Pruned(blind); {
		case test.want == "" && len(got) == 0:
		case len(got) != 1 || test.want == "" || !strings.Contains(got[0].Remedy, test.want):
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestChance(t *testing.T) {
	renderings := 0
	delivery := &manifest.Delivery{Again: func(context.Context) []*manifest.Object {
		renderings++
		return []*manifest.Object{objectOf("Secret", "a", "data: {fixed: a, token: c}"), configMap("run-2")}
	}}
	secret, named, chance := objectOf("Secret", "a", "data: {fixed: a, token: b}"), configMap("run-1"), review.Chance{}
	secret.Delivery, named.Delivery = delivery, delivery
	fields, isNew := chance.Random(t.Context(), secret)
	_, isNamedAnew := chance.Random(t.Context(), named)
	if fmt.Sprint(fields) != "[data.token]" || isNew || !isNamedAnew || renderings != 1 {
		t.Error(fields, isNew, isNamedAnew, renderings)
	}
}
