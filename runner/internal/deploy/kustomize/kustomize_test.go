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
