package helm_test

import (
	"testing"

	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func TestMain(m *testing.M) { dt.Main(m) }

func chartWith(dependency string, files dt.Files) dt.Files {
	return dt.Files{"shop/Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies:\n" + dependency}.With(files)
}

const remote = "- {name: db, version: 1.0.0, repository: 'https://charts.invalid', condition: db.enabled}\n"

func TestAMissingDependency(t *testing.T) {
	const gap = "shop/Chart.yaml:5 gap chart"
	needsHelper := dt.Files{"shop/templates/a.yaml": `{{ include "db.name" . }}`, "shop/templates/b.yaml": dt.ConfigMap("b")}
	for name, test := range map[string]struct {
		files              dt.Files
		problems, contents []string
	}{
		"owns the templates that fail, and leaves the others": {chartWith(remote, needsHelper), []string{gap}, []string{"shop: ConfigMap default/b"}},
		"does not hide a template that cannot be parsed":      {chartWith(remote, dt.Files{"shop/templates/a.yaml": "{{ if 1 }}"}), []string{gap, "shop/templates/a.yaml:1 helm-render"}, nil},
		"explains nothing when it is switched off": {
			chartWith(remote, needsHelper.With(dt.Files{"shop/values.yaml": "db: {enabled: false}"})), []string{gap, "shop/templates/a.yaml:1 helm-render"}, nil,
		},
		"is an error when nobody could download it": {chartWith("- {name: db, version: 1.0.0, repository: 'file://../db'}\n", nil), []string{"shop/Chart.yaml:5 helm-render"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			got := test.files.Load(t)
			dt.Equal(t, got.Problems(), test.problems)
			dt.Equal(t, got.Contents(), test.contents)
		})
	}
}

func TestWhatReadsAMissingDependencysValuesIsDoubtful(t *testing.T) {
	got := chartWith(remote, dt.Files{
		"shop/values.yaml": "db: {}", "shop/templates/b.yaml": dt.ConfigMap("b"),
		"shop/templates/a.yaml": dt.Manifest("v1", "ConfigMap", "a", "data: {port: '{{ .Values.db.port }}'}"),
	}).Load(t)
	dt.Equal(t, [2]int{len(got.Object(t, "ConfigMap default/a").Doubts), len(got.Object(t, "ConfigMap default/b").Doubts)}, [2]int{1, 0})
}

func TestAFieldIsLocatedInItsTemplate(t *testing.T) {
	const template = "{{- /* a\ncomment */ -}}\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\n"
	at := chartWith("", dt.Files{"shop/templates/a.yaml": template}).Load(t).Object(t, "ConfigMap default/release-name").Origin.Locate(manifest.Path{"metadata", "name"})
	dt.Equal(t, []any{at.String(), template[at.Span.Start:at.Span.End], at.Span.Exact}, []any{"shop/templates/a.yaml:6:3", "name: {{ .Release.Name }}", false})
}

func TestAChartThatNeedsACRD(t *testing.T) {
	const needs = "{{ if not (.Capabilities.APIVersions.Has \"toys.example/v1/Toy\") }}{{ fail \"no toys\" }}{{ end }}\n"
	crd := dt.Manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "toys", "spec: {group: toys.example, names: {kind: Toy}, versions: [{name: v1, served: true}]}")
	application := func(name, source string) string {
		return dt.Manifest("argoproj.io/v1alpha1", "Application", name, "spec: {source: {repoURL: 'https://git.example/a', "+source+"}}")
	}
	for name, test := range map[string]struct {
		files dt.Files
		want  []string
	}{
		"fails without it":                   {nil, []string{"shop/templates/a.yaml:1 helm-render"}},
		"has it from its cluster":            {dt.Files{"argo/a.yaml": application("shop", "path: shop") + application("crds", "path: crds"), "crds/a.yaml": crd}, nil},
		"does not have it from another":      {dt.Files{"argo/a.yaml": application("shop", "path: shop"), "crds/a.yaml": crd}, []string{"shop/templates/a.yaml:1 helm-render"}},
		"may have it from a chart not there": {dt.Files{"argo/a.yaml": application("shop", "path: shop") + application("toys", "chart: toys")}, []string{"argo/a.yaml:3 gap chart", "shop/templates/a.yaml:1 helm-render?"}},
	} {
		t.Run(name, func(t *testing.T) {
			dt.Equal(t, chartWith("", test.files.With(dt.Files{"shop/templates/a.yaml": needs + dt.ConfigMap("a")})).Load(t).Problems(), test.want)
		})
	}
}

func TestACopyOfTheValuesIsItsOwn(t *testing.T) {
	const template = `{{ $copy := deepCopy $ }}{{ $_ := set (first $copy.Values.list) "a" "changed" }}`
	got := chartWith("", dt.Files{
		"shop/values.yaml": "list: [{a: kept}]", "shop/templates/a.yaml": template + dt.ConfigMap("{{ (first .Values.list).a }}-{{ (first $copy.Values.list).a }}-{{ $copy.Chart.Name }}"),
	}).Load(t)
	dt.Equal(t, got.Contents(), []string{"shop: ConfigMap default/kept-changed-shop"})
}
