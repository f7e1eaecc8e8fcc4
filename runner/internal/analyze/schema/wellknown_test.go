package schema_test

import (
	"fmt"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// verdicts spells each finding as "rule path", with a question mark if it is doubtful.
func verdicts(result analyze.Result) (lines []string) {
	for _, finding := range result.Findings {
		line := fmt.Sprintf("%s %s", finding.Rule, finding.Path)
		if len(finding.Doubts) > 0 || finding.Severity == manifest.Warning {
			line += "?"
		}
		lines = append(lines, line)
	}
	return lines
}

func helmRelease(spec string) string {
	return object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "spec: {"+spec+"}")
}

func TestWellKnownKinds(t *testing.T) {
	for name, test := range map[string]struct{ document, want string }{
		"all is right":            {helmRelease("interval: 1h, values: {any: thing}, timeout: null"), ""},
		"a slip":                  {helmRelease("value: {a: 1}"), "unknown-field spec.value"},
		"a slip of another type":  {object("cert-manager.io/v1", "Certificate", "spec: {dnsName: shop.example}"), "unknown-field spec.dnsName"},
		"a level too high":        {helmRelease("createNamespace: true"), "unknown-field spec.createNamespace"},
		"a level too deep":        {helmRelease("chart: {spec: {chart: a, values: {a: 1}}}"), "unknown-field spec.chart.spec.values"},
		"outside the spec":        {object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "spec: {}, whatever: 1"), "unknown-field whatever"},
		"perhaps a newer field":   {helmRelease("rolloutWindow: night"), "unknown-field spec.rolloutWindow?"},
		"a sibling with a number": {object("monitoring.coreos.com/v1", "PodMonitor", "spec: {podMetricsEndpoints: [{oauth3: {}}]}"), "unknown-field spec.podMetricsEndpoints[0].oauth3?"},
		"a wrong type":            {helmRelease("interval: 1 hour"), "wrong-type spec.interval"},
		"a status":                {object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "status: {old: field}"), ""},
		"a later version":         {object("helm.toolkit.fluxcd.io/v3", "HelmRelease", "spec: {value: 1}"), "missing-crd kind"},
	} {
		t.Run(name, func(t *testing.T) {
			expectLines(t, test.want, verdicts(judge(t, schema.Options{}, setOf(load(t, test.document)...))))
		})
	}
}

func TestAFieldThatMayBeNewerStaysForRules(t *testing.T) {
	judged := judge(t, schema.Options{}, setOf(load(t, helmRelease("rolloutWindow: night"))...)).Sets[0].Objects[0]
	expect(t, "night", manifest.Text(judged.Decoded, "spec", "rolloutWindow"))
	expect(t, true, judged.Namespaced)
}

func TestAMisspeltWellKnownKindIsNamed(t *testing.T) {
	lines := run(t, schema.Options{}, setOf(load(t, object("helm.toolkit.fluxcd.io/v2", "HelmRelase", "spec: {}"))...))
	expect(t, "warning unknown-kind kind: helm.toolkit.fluxcd.io/v2 has no kind \"HelmRelase\": did you mean `HelmRelease`?", lines[len(lines)-1])
}

func TestARealCRDWinsOverTheWellKnownShape(t *testing.T) {
	definition := "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: helmreleases.helm.toolkit.fluxcd.io}, " +
		"spec: {group: helm.toolkit.fluxcd.io, scope: Namespaced, names: {kind: HelmRelease, plural: helmreleases}, versions: [{name: v2, served: true, " +
		"storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {value: {type: string}}}}}}}]}}"
	result := judge(t, schema.Options{CRDs: load(t, definition)}, setOf(load(t, helmRelease("value: a, suspend: true"))...))
	expectLines(t, "unknown-field spec.suspend", verdicts(result))
}
