package schema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime"
	k8sschema "k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// load reads documents that are each written on one line, in YAML's flow style.
func load(t testing.TB, documents ...string) []*manifest.Object {
	t.Helper()
	result := parse.Manifests("test.yaml", []byte("---\n"+strings.Join(documents, "\n---\n")))
	if len(result.Findings) > 0 || len(result.Objects) != len(documents) {
		t.Fatalf("cannot read %q: %+v", documents, result.Findings)
	}
	return result.Objects
}

func object(apiVersion, kind, fields string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: web, namespace: shop}, %s}", apiVersion, kind, fields)
}

func container(fields string) string {
	return object("v1", "Pod", "spec: {containers: [{name: app, "+fields+"}]}")
}

// crd defines example.com/v1 Thing with the given schema for its spec.
func crd(spec string) string {
	return crdWithVersions("{name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, properties: {" +
		"status: {type: object, properties: {phase: {type: string}}}, spec: {type: object, " + spec + "}}}}}")
}

func crdWithVersions(versions string) string {
	return "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com}, " +
		"spec: {group: example.com, scope: Namespaced, names: {kind: Thing, plural: things}, versions: [" + versions + "]}}"
}

func thing(spec string) string {
	return object("example.com/v1", "Thing", "spec: {"+spec+"}")
}

// judge checks sets, and makes sure that none of their objects changes.
func judge(t *testing.T, options schema.Options, sets ...*manifest.Set) analyze.Result {
	t.Helper()
	before := map[*manifest.Object]manifest.Object{}
	for _, object := range manifest.ObjectsOf(sets) {
		before[object] = manifest.Object{Ref: object.Ref, Value: runtime.DeepCopyJSON(object.Value)}
	}
	options.PodTemplates = map[k8sschema.GroupKind]manifest.Path{
		{Group: "argoproj.io", Kind: "Rollout"}:         {"spec", "template"},
		{Group: "serving.knative.dev", Kind: "Service"}: {"spec", "template"},
	}
	result, err := schema.Run(t.Context(), sets, options)
	if err != nil {
		t.Fatal(err)
	}
	for object, was := range before {
		expect(t, was, manifest.Object{Ref: object.Ref, Value: object.Value, Decoded: object.Decoded})
	}
	return result
}

// run spells each finding as "rule path: message".
func run(t *testing.T, options schema.Options, sets ...*manifest.Set) []string {
	t.Helper()
	return linesOf(judge(t, options, sets...))
}

func linesOf(result analyze.Result) []string {
	var lines []string
	for _, finding := range result.Findings {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s: %s", finding.Severity, finding.Rule, finding.Path, finding.Message)))
	}
	return lines
}

func setOf(objects ...*manifest.Object) *manifest.Set {
	return &manifest.Set{Objects: objects}
}

func expect(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// expectLines takes one wanted finding on each line.
func expectLines(t *testing.T, want string, got []string) {
	t.Helper()
	if joined := strings.Join(got, "\n"); joined != want {
		t.Errorf("want:\n%s\ngot:\n%s", want, joined)
	}
}
