package helm_test

// The tests of package worker are here, since each test binary that links Helm takes seconds to build.

import (
	"strings"
	"testing"

	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
)

// render runs the job in this process, on a chart with the given files.
func render(request worker.Request, files map[string]string) worker.Response {
	request.Name, request.Chart = "web", &worker.Chart{Folder: "shop", Files: []worker.File{{Name: "Chart.yaml", Data: []byte("apiVersion: v2\nname: shop\nversion: 1.0.0")}}}
	for name, text := range files {
		request.Chart.Files = append(request.Chart.Files, worker.File{Name: name, Data: []byte(text)})
	}
	return worker.Job.Run(request, func(string) {})
}

func TestMerge(t *testing.T) {
	got, err := worker.Merge([]worker.Layer{
		{Syntax: worker.YAML, Text: "{a: {kept: k, changed: old}, list: [x, z]}"}, {Syntax: worker.YAML, Text: "{a: {changed: new}, list: [w]}"},
		{Syntax: worker.Set, Text: "number=1,flag=true"}, {Syntax: worker.SetString, Text: "text=1"}, {Syntax: worker.SetLiteral, Text: "literal=a,b"},
	})
	dt.Equal(t, err, nil)
	dt.Equal(t, got, map[string]any{
		"a": map[string]any{"kept": "k", "changed": "new"}, "list": []any{"w"}, "number": int64(1), "flag": true, "text": "1", "literal": "a,b",
	})
}

func TestWhatATemplateGives(t *testing.T) {
	const asks = `{{ .Capabilities.APIVersions.Has "policy/v1beta1/PodSecurityPolicy" }} {{ .Capabilities.APIVersions.Has "batch/v1/CronJob" }}`
	for name, test := range map[string]struct {
		request        worker.Request
		template, want string
	}{
		"an old cluster's APIs":        {worker.Request{KubernetesMinor: 20}, asks, "true false"},
		"a new cluster's APIs":         {worker.Request{KubernetesMinor: 25}, asks, "false true"},
		"a later revision":             {worker.Request{Later: true}, "{{ .Release.Revision }}", "2"},
		"a document on its separator":  {worker.Request{}, "a: 1\n--- b: 2\n", "a: 1\n---\nb: 2\n"},
		"trimming around a loop":       {worker.Request{}, "a{{ range list 1 2 -}}\n {{ . }}{{- end }}", "a12"},
		"marks with the line's number": {worker.Request{Marked: true}, "{{/* }}\n*/}}\na:\n  b: 1", "\n\uE0003\uE001a:\n  \uE0004\uE001b: 1"},
	} {
		t.Run(name, func(t *testing.T) {
			got := render(test.request, map[string]string{"templates/a.yaml": test.template})
			dt.Equal(t, got.Rendered, []worker.Rendered{{File: "shop/templates/a.yaml", Text: test.want}})
		})
	}
}

func TestWhyATemplateFails(t *testing.T) {
	for template, want := range map[string]string{
		"\n{{ range until 1000 }}{{ range until 1000 }}{{ end }}{{ end }}": "limit of 500000 steps",
		"\n{{ repeat 20000000 \"a\" }}":                                    "longer than the limit",
		"\n{{ fail (printf \"%s is weak\" .Values.password) }}":            "(hidden) is weak",
	} {
		got := render(worker.Request{}, map[string]string{"templates/a.yaml": template, "values.yaml": "password: opensesame"}).Failure
		if got == nil || got.File != "shop/templates/a.yaml" || got.Line != 2 || !strings.Contains(got.Message, want) {
			t.Errorf("%q: got %+v, want %q", template, got, want)
		}
	}
}

func TestValuesThatDoNothing(t *testing.T) {
	const twoPatterns = `{"patternProperties": {"^job": {"properties": {"size": {}}}, "Nightly$": {"properties": {"hour": {}}}}}`
	for name, test := range map[string]struct {
		values, schema string
		want           []worker.Stray
	}{
		"a slip":                          {"image: {tagg: b}", "", []worker.Stray{{Path: []any{"image", "tagg"}, Chart: "shop", Meant: "image.tag"}}},
		"a key at the wrong level":        {"tag: b", "", []worker.Stray{{Path: []any{"tag"}, Chart: "shop", Meant: "image.tag"}}},
		"a key of a free-form map":        {"labels: {team: a}", "", nil},
		"keys from two matching patterns": {"jobNightly: {size: 1, hour: 2}", twoPatterns, nil},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{"templates/a.yaml": "a: b", "values.yaml": "{image: {tag: a}, labels: {}}"}
			if test.schema != "" {
				files["values.schema.json"] = test.schema
			}
			dt.Equal(t, render(worker.Request{FindIdle: true, Values: []worker.Layer{{Text: test.values}}}, files).Idle, test.want)
		})
	}
}
