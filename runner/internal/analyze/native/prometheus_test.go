package native

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

func judgeRules(t *testing.T, groups string, beside ...*manifest.Object) []manifest.Finding {
	t.Helper()
	parsed := parse.Manifests("rules.yaml", []byte("apiVersion: monitoring.coreos.com/v1\nkind: PrometheusRule\nmetadata: {name: a}\nspec:\n  groups: ["+groups+"]\n"))
	if len(parsed.Objects) != 1 {
		t.Fatalf("cannot read %s: %+v", groups, parsed.Findings)
	}
	parsed.Objects[0].Decoded = parsed.Objects[0].Value
	return prometheusRules(&manifest.Set{Objects: append(beside, parsed.Objects[0])}, parsed.Objects)
}

func TestPrometheusRules(t *testing.T) {
	for rule, want := range map[string]string{
		`alert: A, expr: 'up == 0', for: 1d, annotations: {a: '{{ $labels.job }} at {{ $value | humanize }}'}`: "",
		`record: a, expr: 1, for: 0s, labels: {a: '{{ is no template here'}`:                                   "",
		`alert: A, expr: 'limitk(1, up)'`: "",

		`alert: A, expr: "up\n  and rate(up)"`:                     "expr: the expression is not PromQL: expected type range vector in call to function \"rate\", got instant vector, at line 2, column 12 of it",
		`alert: A`:                                                 "expr: the rule has no `expr`",
		`expr: up`:                                                 "alert: the rule needs `alert` or `record`",
		`alert: A, record: a, expr: up`:                            "record: the rule has both `alert` and `record`",
		`record: 'a{b="c"}', expr: up`:                             "record: `record` is the name of a metric, and cannot have braces",
		`record: a, expr: up, for: 5m`:                             "for: a recording rule cannot have `for`",
		`record: a, expr: up, annotations: {a: b}`:                 "annotations: a recording rule cannot have `annotations`",
		`alert: A, expr: up, for: 5min`:                            "for: `for` must be a duration such as 30s, 5m or 1h30m, not \"5min\"",
		`alert: A, expr: up, labels: {__name__: a}`:                "labels.__name__: a rule cannot set the label `__name__`",
		`alert: A, expr: up, annotations: {a: '{{ $label.job }}'}`: "annotations.a: the template of `a` does not parse: undefined variable \"$label\"",
		`alert: A, expr: up, labels: {a: '{{ 1 | humanise }}'}`:    "labels.a: the template of `a` does not parse: function \"humanise\" not defined",
	} {
		var got []string
		for _, finding := range judgeRules(t, "{name: a, rules: [{"+rule+"}]}") {
			got = append(got, finding.Path[5:].String()+": "+finding.Message)
		}
		if strings.Join(got, "\n") != want {
			t.Errorf("%s\n got %q\nwant %q", rule, got, want)
		}
	}
}

func TestGroupsOfOneName(t *testing.T) {
	if findings := judgeRules(t, "{name: a}, {name: b}, {name: a}"); len(findings) != 1 || findings[0].Path.String() != "spec.groups[2].name" {
		t.Errorf("got %+v", findings)
	}
}

func TestMetricsQLIsOnlyDoubtedBesideVictoriaMetrics(t *testing.T) {
	const groups = "{name: a, rules: [{alert: A, expr: 'rate(up)'}]}"
	alerter := &manifest.Object{Ref: manifest.Ref{APIVersion: "operator.victoriametrics.com/v1beta1", Kind: "VMAlert"}}
	if alone, beside := judgeRules(t, groups), judgeRules(t, groups, alerter); len(alone[0].Doubts) != 0 || len(beside[0].Doubts) != 1 {
		t.Errorf("alone: %+v; beside a VMAlert: %+v", alone, beside)
	}
}
