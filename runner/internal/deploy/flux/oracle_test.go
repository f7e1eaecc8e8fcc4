package flux_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fluxcd/pkg/kustomize"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/yaml"

	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// TestTheBuildIsFluxs gives random Kustomizations and folders to us and to Flux's own library.
func TestTheBuildIsFluxs(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 1))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	perhaps := func(choices ...string) string { return pick("", pick(choices...)+", ") }
	built, refused := 0, 0
	for range 120 {
		files := dt.Files{
			"apps/web.yaml": dt.Manifest("apps/v1", "Deployment", "web", "spec: {replicas: "+pick("1", "'${COUNT}'", "'${OTHER:=3}'")+
				", template: {spec: {containers: [{name: web, image: 'web:1', envFrom: [{configMapRef: {name: settings}}]}]}}}"),
			"apps/deep/settings.yaml": dt.Manifest("v1", "ConfigMap", "own/settings", "data: {a: "+
				pick("plain", "'${TEXT}'", "'x-${TEXT}-$${KEPT}-$PLAIN'", "'${TEXT:0:2}'", "'${UNSET}'", "'${LIST[0]}'", `"a\n${TEXT}\n"`)+"}"),
			"extra/kustomization.yaml": "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, configMapGenerator: [{name: extra, literals: [a=b]}]}",
		}
		switch pick("generated", "generated with a folder", "generated with foreign YAML", "own", "own", "own") {
		case "generated with a folder":
			files["apps/deep/kustomization.yaml"], files["apps/deep/unlisted.yaml"] = "{resources: [settings.yaml], namePrefix: deep-}", dt.ConfigMap("unlisted")
		case "generated with foreign YAML":
			files["apps/values.yaml"] = pick("a: b", "# nothing")
		case "own":
			files["apps/kustomization.yaml"] = "{" + perhaps("namespace: folder") + perhaps("namePrefix: own-") + perhaps("nameSuffix: -own") +
				perhaps("images: [{name: web, newName: mirror/web}]", "images: [{name: web, newTag: '2'}]", "images: [{name: web, digest: 'sha256:0a'}]") +
				perhaps("patches: [{target: {kind: Deployment}, patch: '- {op: add, path: /spec/paused, value: true}'}]") + "resources: [web.yaml, deep/settings.yaml]}"
		}
		owner := kustomization("apps", "apps", perhaps("targetNamespace: shop")+perhaps("namePrefix: live-")+perhaps("nameSuffix: -live")+
			perhaps("images: [{name: web, newTag: '3'}]", "images: [{name: web, newName: other/web}]")+
			perhaps("patches: [{target: {kind: Deployment}, patch: '- {op: add, path: /spec/paused, value: false}'}]")+
			perhaps("components: [../extra]", "components: [../extra, ../gone], ignoreMissingComponents: true", "components: [../gone]")+
			perhaps("postBuild: {substitute: {COUNT: '2', TEXT: "+pick("word", "'12'", "'a: b'", `"two\nlines"`)+"}}", "postBuild: {substitute: {}}"))

		want, err := buildWithFlux(t, files, owner)
		got := files.With(dt.Files{"cluster/a.yaml": owner}).Load(t)
		failed := slices.ContainsFunc(got.Findings, func(finding manifest.Finding) bool { return finding.Rule != "never-applied" })
		if failed != (err != nil) {
			t.Fatalf("Flux says %v, and we say %q, of %s and %q", err, got.Problems(), owner, files)
		}
		if failed {
			refused++
			continue
		}
		var ours []string
		for _, object := range manifest.ObjectsOf(got.Sets) {
			if text, _ := json.Marshal(object.Value); object.Delivery.Claimed {
				ours = append(ours, string(text))
			}
		}
		slices.Sort(ours)
		if built++; !slices.Equal(ours, want) {
			t.Fatalf("Flux builds\n%s\nand we build\n%s\nof %s and %q", strings.Join(want, "\n"), strings.Join(ours, "\n"), owner, files)
		}
	}
	if built < 40 || refused < 10 {
		t.Errorf("%d were built and %d refused, which is too few of one sort", built, refused)
	}
}

// buildWithFlux takes the steps of kustomize-controller, and returns each object as JSON.
func buildWithFlux(t *testing.T, files dt.Files, manifestText string) (objects []string, err error) {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	var owner unstructured.Unstructured
	if err := yaml.Unmarshal([]byte(manifestText), &owner.Object); err != nil {
		t.Fatal(err)
	}
	if _, err := kustomize.NewGenerator(root, owner).WriteFile(filepath.Join(root, "apps")); err != nil {
		return nil, err
	}
	// Flux's Build does the same, but parses the OpenAPI schema anew each time.
	options := &krusty.Options{LoadRestrictions: types.LoadRestrictionsNone, PluginConfig: types.DisabledPluginConfig()}
	built, err := krusty.MakeKustomizer(options).Run(filesys.MakeFsOnDisk(), filepath.Join(root, "apps"))
	if err != nil {
		return nil, err
	}
	for _, resource := range built.Resources() {
		substituted, err := kustomize.SubstituteVariables(t.Context(), nil, owner, resource, kustomize.SubstituteWithStrict(true))
		if err != nil {
			return nil, err
		}
		text, err := cmp.Or(substituted, resource).MarshalJSON()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", resource.CurId(), err)
		}
		objects = append(objects, string(text))
	}
	slices.Sort(objects)
	return objects, nil
}
