package kustomize_test

import (
	"testing"

	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func TestMain(m *testing.M) { dt.Main(m) }

func TestRenamedObjectsKeepTheirPlaces(t *testing.T) {
	rename := func(from, to string) string {
		return "- {target: {name: " + from + "}, patch: '- {op: replace, path: /metadata, value: {name: " + to + "}}'}\n"
	}
	got := dt.Files{
		"kustomization.yaml": "resources: [both.yaml]\nconfigMapGenerator:\n- {name: made, options: {disableNameSuffixHash: true}}\npatches:\n" +
			rename("a", "b2") + rename("b", "a2") + "- {target: {name: made}, patch: '- {op: replace, path: /metadata/name, value: a3}'}\n",
		"both.yaml": dt.ConfigMap("a", "b"),
	}.Load(t)
	for name, want := range map[string]string{"b2": "both.yaml:1:18", "a2": "both.yaml:3:18", "a3": "kustomization.yaml:3:4"} {
		object := got.Object(t, "ConfigMap default/"+name)
		dt.Equal(t, object.Origin.Locate(manifest.Path{"kind"}).String(), want)
		dt.Equal(t, object.Value, map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "metadata": map[string]any{"name": name}})
	}
}

func TestTheManagerLabelDoesNotDependOnHowTheRunnerWasBuilt(t *testing.T) {
	got := dt.Files{"kustomization.yaml": "{resources: [a.yaml], buildMetadata: [managedByLabel]}", "a.yaml": dt.ConfigMap("a")}.Load(t)
	dt.Equal(t, got.Object(t, "ConfigMap default/a").Text("metadata", "labels", "app.kubernetes.io/managed-by"), "kustomize-v5")
}

func TestAGapHidesNothingElse(t *testing.T) {
	const address = "https://downloads.invalid/a"
	for name, test := range map[string]struct {
		more     string
		doubtful bool
	}{
		"a patch for a remote object": {"bases: [" + address + "]\npatches: [{patch: '{apiVersion: v1, kind: Service, metadata: {name: far}}'}]", false},
		"a merge into one":            {"bases: [" + address + "]\nconfigMapGenerator: [{name: far, behavior: merge}]", true},
		"a remote Component":          {"components: [" + address + "]", true},
		"a remote patch":              {"patches: [{path: '" + address + "'}]", true},
	} {
		t.Run(name, func(t *testing.T) {
			got := dt.Files{"app/kustomization.yaml": "resources: [a.yaml]\n" + test.more, "app/a.yaml": dt.ConfigMap("a")}.Load(t)
			dt.Equal(t, got.Problems(), []string{"app/kustomization.yaml:2 gap base"})
			dt.Equal(t, len(got.Object(t, "ConfigMap default/a").Doubts) > 0, test.doubtful)
		})
	}
}

func TestLinksAreBuiltThrough(t *testing.T) {
	got := dt.Files{
		"live/kustomization.yaml": "resources: [base, b.yaml]\n", "live/base": "-> ../base", "live/b.yaml": "-> ../b.yaml",
		"base/kustomization.yml": "resources: [a.yaml]\n", "base/a.yaml": dt.ConfigMap("a"), "b.yaml": dt.ConfigMap("b"),
	}.Load(t)
	dt.Equal(t, got.Contents(), []string{"live: ConfigMap default/a, ConfigMap default/b"})
}

func TestHelmCharts(t *testing.T) {
	got := dt.Files{
		"base/charts/web/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n", "base/charts/web/crds/a.yaml": dt.ConfigMap("crd"),
		"base/charts/web/templates/all.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\ndata:\n  in: {{ .Release.Namespace }}\n{{ toYaml .Values | indent 2 }}\n",
		"base/file.yaml":                     "{a: file, b: file}", "base/last.yaml": "c: last",
		"base/kustomization.yaml": "helmCharts:\n- {name: web, releaseName: site, valuesFile: file.yaml, valuesInline: {b: inline, c: inline}, additionalValuesFiles: [last.yaml]}\n" +
			"- {name: db, repo: 'https://charts.invalid', namespace: data}\n",
		"live/kustomization.yaml": "{resources: [../base], namespace: shop, namePrefix: live-}",
	}.Load(t)
	dt.Equal(t, got.Contents(), []string{"live: ConfigMap shop/live-site"})
	dt.Equal(t, got.Problems(), []string{"base/kustomization.yaml:3 gap chart"})
	dt.Equal(t, got.Sets[0].Unseen, []string{"data"})
	object := got.Object(t, "ConfigMap shop/live-site")
	dt.Equal(t, object.Value["data"], any(map[string]any{"in": "shop", "a": "file", "b": "inline", "c": "last"}))
	dt.Equal(t, object.Origin.Locate(manifest.Path{"data", "in"}).String(), "base/charts/web/templates/all.yaml:6:3")
}

func TestEntriesThatMatchNothing(t *testing.T) {
	patch := func(target string) string {
		return "patches: [{target: {" + target + "}, patch: '- {op: add, path: /spec/paused, value: true}'}]"
	}
	base := dt.Files{
		"base/kustomization.yaml": "{resources: [a.yaml], namePrefix: base-, images: [{name: web, newName: mirror/web}]}",
		"base/a.yaml":             "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, labels: {tier: front}}, spec: {template: {spec: {containers: [{name: a, image: 'web:1'}]}}}}",
	}
	for entry, matches := range map[string]bool{
		patch("name: a"): true, patch("name: base-a"): true, patch("kind: Dep.*, labelSelector: tier=front"): true,
		patch("name: b"): false, patch("kind: StatefulSet"): false, patch("labelSelector: tier=back"): false,
		"images: [{name: mirror/web, newName: other}]": true, "images: [{name: wbe, newTag: '2'}]": false,
		"bases: ['https://git.invalid/a'], " + patch("name: b"): true,
	} {
		t.Run(entry, func(t *testing.T) {
			got := base.With(dt.Files{"live/kustomization.yaml": "{resources: [../base], namePrefix: live-, " + entry + "}"}).Load(t)
			dt.Equal(t, len(got.Findings) == 0, matches)
		})
	}
	t.Run("a Component's need match in only one build", func(t *testing.T) {
		got := base.With(dt.Files{
			"part/kustomization.yaml": "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, " + patch("kind: Deployment") + "}",
			"a/kustomization.yaml":    "{resources: [../base], components: [../part]}", "b/kustomization.yaml": "{components: [../part]}",
		}).Load(t)
		dt.Equal(t, got.Problems(), nil)
	})
}
