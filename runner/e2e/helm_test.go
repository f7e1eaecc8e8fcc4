package e2e_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"maps"
	"slices"
	"strings"
	"testing"
)

const (
	shopChart = "apiVersion: v2\nname: shop\nversion: 1.0.0\n"

	// portTemplate gives an invalid Service on line 9, unless the value port is right.
	portTemplate = `{{- /* A comment
that takes two lines. */ -}}
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  ports:
    - port: {{ .Values.port }}
`
)

// chartWith puts a chart in the folder shop.
func chartWith(contents files) files {
	chart := files{"shop/Chart.yaml": shopChart}
	for name, text := range contents {
		if outside, found := strings.CutPrefix(name, "../"); found {
			chart[outside] = text
		} else {
			chart["shop/"+name] = text
		}
	}
	return chart
}

func packed(t *testing.T, contents files) string {
	t.Helper()
	var archive bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&archive, gzip.BestSpeed)
	entries := tar.NewWriter(zipper)
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		succeed(t, entries.WriteHeader(&tar.Header{Name: name, Size: int64(len(contents[name]))}))
		_, err := entries.Write([]byte(contents[name]))
		succeed(t, err)
	}
	succeed(t, entries.Close())
	succeed(t, zipper.Close())
	return archive.String()
}

func TestCharts(t *testing.T) {
	badPort := files{"templates/a.yaml": portTemplate, "values.yaml": "port: 70000\n"}
	hook := strings.Replace(podOf("web"), "labels:", "annotations: {helm.sh/hook: pre-install}, labels:", 1)
	testLoading(t, map[string]loading{
		"a finding has the template's line": {
			files: chartWith(badPort), errors: []string{"shop/templates/a.yaml:9 service-ports"}, says: []string{"- port: {{ .Values.port }}"},
		},
		"a line that an action wrote is shown as rendered": {
			files: chartWith(files{
				"templates/a.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec: {{- toYaml .Values.spec | nindent 2 }}\n",
				"values.yaml":      "spec: {ports: [{port: 70000}]}\n",
			}),
			errors: []string{"shop/templates/a.yaml:6 service-ports"}, says: []string{"rendered", "- port: 70000"},
		},
		"--set beats --values": {
			files: chartWith(files{"templates/a.yaml": portTemplate, "../live.yaml": "port: 0\n"}),
			args:  []string{"--values", "live.yaml", "--set", "port=80"}, sets: []string{"shop: 1"},
		},
		"each value set is a set": {
			files: chartWith(files{
				"templates/a.yaml": portTemplate, "../live.yaml": "port: 80\n",
				"../.crosscheck.yaml": "charts:\n- {path: shop, values: [live.yaml]}\n- {path: shop, name: trial, releaseName: t, namespace: lab, set: [port=70000]}\n",
			}),
			sets: []string{"shop (live.yaml): 1", "trial: 1"}, errors: []string{"shop/templates/a.yaml:9 service-ports"}, says: []string{"Service lab/t"},
		},
		"a HelmRelease gives the values": {
			files: chartWith(files{"templates/a.yaml": portTemplate, "values.yaml": "port: 70000\n", "../release.yaml": `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: live, namespace: apps}
spec: {chart: {spec: {chart: ./shop, sourceRef: {kind: GitRepository, name: repo}}}, values: {port: 80}}
`}),
			sets: []string{".: 2"}, says: []string{"HelmRelease apps/live applies it"},
		},
		"a template that is named is rendered with its chart": {
			files: chartWith(files{"templates/a.yaml": portTemplate, "templates/b.yaml": podOf("B"), "values.yaml": "port: 70000\n"}),
			args:  []string{"shop/templates/a.yaml"}, sets: []string{"shop: 1"}, errors: []string{"shop/templates/a.yaml:9 service-ports"},
		},
		"archives are rendered": {
			files:  files{"shop.tgz": packed(t, chartWith(badPort)), "other.tgz": packed(t, files{"a/b": "c"})},
			errors: []string{"shop.tgz/shop/templates/a.yaml:9 service-ports"},
		},
		"aliases of a packaged sub-chart have their own values": {
			files: files{
				"app/Chart.yaml":      "apiVersion: v2\nname: app\nversion: 1.0.0\ndependencies:\n- {name: shop, version: 1.0.0, alias: one}\n- {name: shop, version: 1.0.0, alias: two}\n",
				"app/values.yaml":     "one: {port: 80}\n",
				"app/charts/shop.tgz": packed(t, chartWith(files{"templates/a.yaml": strings.Replace(portTemplate, "Release", "Chart", 1), "values.yaml": "port: 70000\n"})),
			},
			errors: []string{"app/charts/shop.tgz/shop/templates/a.yaml:9 service-ports"}, says: []string{"default/two"},
		},
		"a local library needs no download": {
			files: chartWith(files{
				"Chart.yaml": shopChart + "dependencies: [{name: lib, version: 1.0.0, repository: 'file://../lib'}]\n", "templates/a.yaml": `{{ include "pod" . }}`,
				"../lib/Chart.yaml": "apiVersion: v2\nname: lib\nversion: 1.0.0\ntype: library\n", "../lib/templates/_pod.tpl": `{{ define "pod" }}` + podOf("web") + "{{ end }}",
			}),
			sets: []string{"shop: 1"},
		},
		"a missing dependency is the only error": {
			files: chartWith(files{
				"Chart.yaml": shopChart + "dependencies:\n- {name: db, version: 1.0.0, repository: 'https://charts.invalid'}\n", "templates/a.yaml": podOf("web") + serviceOf("db"),
			}),
			args: []string{"shop"}, errors: []string{"shop/Chart.yaml:5 helm-render"}, says: []string{"helm dependency build shop"}, sets: []string{"shop: 2"},
		},
		"a failure is shown where it happens": {
			files:  chartWith(files{"templates/a.yaml": `{{ include "name" . }}`, "templates/_a.tpl": "{{ define \"name\" }}\n{{ .Values.a.b }}{{ end }}"}),
			errors: []string{"shop/templates/_a.tpl:2 helm-render"}, says: []string{"nil pointer"},
		},
		"hooks may repeat a name": {
			files: chartWith(files{"templates/a.yaml": hook + podOf("web")}), sets: []string{"shop: 1", "shop (definition 2): 1"},
		},
		"documents are separated as Helm does it": {
			files: chartWith(files{"templates/a.yaml": "  " + strings.TrimSpace(podOf("a")) + podOf("b")}), sets: []string{"shop: 2"},
		},
		"what serves the chart is no manifest": {
			files: chartWith(files{
				"templates/a.yaml": `{{ .Files.Get "files/a.yaml" }}`, "files/a.yaml": podOf("web"), ".helmignore": "draft.yaml\n", "templates/draft.yaml": "{{",
				"ci/a.yaml": podOf("CI"), "tests/a.yaml": podOf("TEST"), "values-live.yaml": podOf("LIVE"), "examples/a.yaml": podOf("Example"),
			}),
			errors: []string{"shop/examples/a.yaml:3 object-name"},
		},
		"capabilities are those of the version": {
			files: chartWith(files{"templates/a.yaml": `{{ fail (print .Capabilities.KubeVersion.Minor " "
(.Capabilities.APIVersions.Has "policy/v1beta1") (.Capabilities.APIVersions.Has "policy/v1/PodDisruptionBudget") (.Capabilities.APIVersions.Has "autoscaling/v2beta2")) }}`}),
			args: []string{"--kubernetes-version", "1.25"}, errors: []string{"shop/templates/a.yaml:1 helm-render"}, says: []string{"25 false true true"},
		},
		"the schema applies without its remote parts": {
			files: chartWith(files{
				"values.yaml": "port: 80\npassword: hunter2\n", "templates/a.yaml": portTemplate,
				"values.schema.json": `{"properties": {"password": {"pattern": "^x"}, "port": {"$ref": "https://schemas.invalid/a.json#/port"}}}`,
			}),
			errors: []string{"shop/values.yaml:2 helm-values"}, says: []string{"does not match the pattern ^x", "https://schemas.invalid/a.json, which has not been fetched"},
			hides: []string{"hunter2"},
		},
		"a Secret's template is not shown": {
			files:  chartWith(files{"templates/a.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata:\n  key: {{ default \"hunter2!\" .Values.key }}\n"}),
			errors: []string{"shop/templates/a.yaml:5 wrong-type"}, hides: []string{"hunter2"},
		},
	})
}

func TestRunawayCharts(t *testing.T) {
	runaway := func(template, limit string) loading {
		return loading{
			files:  chartWith(files{"templates/a.yaml": template, "values.yaml": "self: '{{ tpl .Values.self . }}'\n", "../a.yaml": podOf("web")}),
			errors: []string{"shop/templates/a.yaml:1 helm-render"}, says: []string{limit}, sets: []string{".: 1"},
		}
	}
	zeros := packed(t, chartWith(files{"zeros": strings.Repeat("\x00", 60<<20)}))
	testLoading(t, map[string]loading{
		"include":          runaway(`{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}`, "recurses without end"),
		"template":         runaway(`{{ define "a" }}{{ template "a" . }}{{ end }}{{ template "a" . }}`, "recurses without end"),
		"tpl":              runaway(`{{ tpl .Values.self . }}`, "recurses without end"),
		"loop":             runaway(`{{ range 1000000000000 }}{{ end }}`, "500000 steps"),
		"list":             runaway(`{{ until 1000000000000 }}`, "longer than the limit"),
		"doubling":         runaway(`{{ $a := "a" }}{{ range 99 }}{{ $a = print $a $a }}{{ end }}`, "MiB of memory"),
		"one step":         runaway(`{{ "a" | indent 9000000000 }}`, "longer than the limit"),
		"a dict in itself": runaway(`{{ $a := dict }}{{ $_ := set $a "a" $a }}{{ $a }}`, "recurses without end"),
		"nested archives": {
			files:  chartWith(files{"charts/a.tgz": zeros, "charts/b.tgz": zeros}),
			errors: []string{"shop/Chart.yaml:0 helm-render"}, says: []string{"limit of 100 MiB"},
		},
	})
}

func TestBadValuesStopTheRun(t *testing.T) {
	t.Parallel()
	dir := tree(t, chartWith(files{"templates/a.yaml": podOf("web"), "../bad.yaml": "a: [\n"}))
	for flag, want := range map[string]string{"--values=absent.yaml": "absent.yaml", "--values=bad.yaml": "bad.yaml", "--set=a": "KEY=VALUE"} {
		result := run(t, dir, "test", flag)
		equal(t, result.exit, 2)
		contains(t, result.stderr, want)
	}
}
