package helmfile_test

import (
	"strings"
	"testing"

	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func TestMain(m *testing.M) { dt.Main(m) }

// chart makes a ConfigMap that is named after its release, and holds its values.
var chart = dt.Files{
	"web/Chart.yaml":         "apiVersion: v2\nname: web\nversion: 1.0.0\n",
	"web/templates/all.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\ndata:\n{{ toYaml .Values | indent 2 }}\n",
}

func TestEachEnvironmentIsASet(t *testing.T) {
	got := chart.With(dt.Files{
		"envs.yaml": "environments:\n  dev: {values: [{extra: {enabled: false}}]}\n  live: {values: [live.yaml.gotmpl]}\n", "live.yaml.gotmpl": "extra: {enabled: {{ eq .Environment.Name \"live\" }}}",
		"helmfile.yaml.gotmpl": "bases: [envs.yaml]\n---\nhelmfiles: [{path: more/helmfile.yaml, values: [{given: nested}]}]\nreleases:\n" +
			"- {name: web-{{ .Environment.Name }}, namespace: shop, chart: ./web}\n- {name: extra, chart: web, condition: extra.enabled}\n- {name: 'off', chart: ./web, installed: false}\n",
		"more/helmfile.yaml": "environments: {live: {}}\n---\nreleases: [{name: '{{ .Values.given }}', chart: ../web}]",
	}).Load(t)
	dt.Equal(t, got.Contents(), []string{
		"helmfile.yaml.gotmpl (dev): ConfigMap shop/web-dev",
		"helmfile.yaml.gotmpl (live): ConfigMap default/extra, ConfigMap default/nested, ConfigMap shop/web-live",
	})
	dt.Equal(t, got.Problems(), nil)
}

func TestValues(t *testing.T) {
	got := chart.With(dt.Files{
		"helmfile.yaml": `
values: [{size: large}]
templates:
  usual: {values: ["values/{{ .Release.Name }}.yaml.gotmpl", values/absent.yaml], missingFileHandler: Warn}
releases:
- {name: web, chart: ./web, inherit: [{template: usual}], values: [{b: inline, store: "ref+vault://a"}], secrets: [secrets.yaml], set: [{name: c, value: "1,2"}]}`,
		"values/web.yaml.gotmpl": `{a: {{ .Values | get "size" }}, b: file, note: {{ readFile "note.txt" | quote }}, outside: {{ readFile "../../key" | quote }},` +
			` token: {{ exec "pass" (list) | quote }}, home: {{ env "HOME" | default "none" }}, helper: {{ include "word" . }}}`,
		"values/note.txt": "read", "_words.tpl": `{{ define "word" }}{{ .Release.Name }}{{ end }}`, "secrets.yaml": "password: hunter2",
	}).Load(t).Object(t, "ConfigMap default/web")
	const unknown = "${unknown}"
	dt.Equal(t, got.Value["data"], any(map[string]any{
		"a": "large", "b": "inline", "c": "1,2", "note": "read", "home": "none", "helper": "web", "outside": unknown, "token": unknown, "store": unknown, "password": unknown,
	}))
	dt.Equal(t, got.Unknown, []manifest.Path{{"data", "outside"}, {"data", "password"}, {"data", "store"}, {"data", "token"}})
}

func TestWhatIsWrongOrNotSeen(t *testing.T) {
	for text, want := range map[string]string{
		"releases: [{name: a, chart: ./webs}]":                               "1 missing-path",
		"releases: [{name: a, chart: ./web, values: [gone.yaml]}]":           "1 missing-path",
		"releases: [{name: a, chart: ./web, values: [private.yaml]}]":        "1 missing-path?",
		"releases: [{name: a, chart: stable/db}]":                            "1 gap chart",
		"releases: [{name: a, chart: ./web, jsonPatches: [{}]}]":             "1 gap generator",
		"helmfiles: ['git::https://git.example/a@helmfile.yaml']":            "1 gap source",
		"helmfiles: [helmfile.yaml.gotmpl, gone.yaml]":                       "1 missing-path",
		"values: [{a: 1}]\nreleases: [{name: {{ .Values.b }}}]":              "2 helmfile-render",
		"releases: [{name: {{ .Values.b }}}]":                                "1 helmfile-render?",
		"values: [{a: 1}]\n---\nreleases: [{name: {{ if }}}]":                "3 helmfile-render",
		"releases: [{name: {{ exec \"a\" (list) | fromYaml | get \"b\" }}}]": "1 helmfile-render?",
	} {
		t.Run(text, func(t *testing.T) {
			got := chart.With(dt.Files{"helmfile.yaml.gotmpl": text, ".gitignore": "private.yaml"}).Load(t)
			dt.Equal(t, got.Problems(), []string{"helmfile.yaml.gotmpl:" + want})
		})
	}
}

func TestPartsAreSplitWhateverTheLineEnds(t *testing.T) {
	const text = "bases: [envs.yaml]\n---\nvalues: [{name: {{ .Values.tier }}-web}]\n---\nreleases: [{name: {{ .Values.name }}, chart: ./web}]\n"
	for _, end := range []string{"\n", "\r\n"} {
		got := chart.With(dt.Files{"envs.yaml": "values: [{tier: live}]", "helmfile.yaml.gotmpl": strings.ReplaceAll(text, "\n", end)}).Load(t)
		dt.Equal(t, got.Problems(), nil)
		dt.Equal(t, got.Contents(), []string{"helmfile.yaml.gotmpl: ConfigMap default/live-web"})
	}
}

func TestAHelmfileUnderAnotherName(t *testing.T) {
	const releases = "releases:\n- {name: web, chart: ../web}\n"
	for text, want := range map[string]string{
		"helmDefaults: {wait: true}\n" + releases: "clusters/east.yaml: ConfigMap default/web",
		releases: "web: ConfigMap default/release-name",
		"repositories: []\nimagePullSecret: pull\n" + releases: "web: ConfigMap default/release-name",
	} {
		dt.Equal(t, chart.With(dt.Files{"clusters/east.yaml": text}).Load(t).Contents(), []string{want})
	}
}

func TestATemplateThatFailsForWantOfAValuesFileIsInDoubt(t *testing.T) {
	got := chart.With(dt.Files{
		"helmfile.yaml": "environments: {default: {values: [{a: 1}, ../private.yaml]}}\n---\nreleases: [{name: web, chart: ./web, values: [v.yaml.gotmpl]}]",
		"v.yaml.gotmpl": "b: {{ .Values.b }}",
	}).Load(t)
	dt.Equal(t, got.Problems(), []string{"helmfile.yaml:1 missing-path?", "v.yaml.gotmpl:1 helmfile-render?"})
}

func TestATemplateThatFailsOnAFileOutOfSightIsInDoubt(t *testing.T) {
	for file, want := range map[string]string{"../far.yaml": "v.yaml.gotmpl:1 helmfile-render?", "near.yaml": "v.yaml.gotmpl:1 helmfile-render"} {
		dt.Equal(t, chart.With(dt.Files{
			"helmfile.yaml": "releases: [{name: web, chart: ./web, values: [v.yaml.gotmpl]}]", "near.yaml": "text",
			"v.yaml.gotmpl": `{{ (readFile "` + file + `" | fromYaml).spec }}`,
		}).Load(t).Problems(), []string{want})
	}
}
