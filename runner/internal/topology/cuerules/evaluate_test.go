package cuerules

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	diff "github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
	sources "github.com/crosscheck/crosscheck/runner/internal/source"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

const objects = `
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, uid: u1, labels: {team: a}}, spec: {replicas: 2, mounts: [one, gone]}}
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: web-1, ownerReferences: [{apiVersion: v1, kind: Other, name: x}, {apiVersion: apps/v1, kind: Deployment, name: web, uid: u1}]}}
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: stale, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: u0}]}}
{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: afar, namespace: b, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web}]}}
{apiVersion: v1, kind: Pod, metadata: {name: web-1-a, ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-1}]}}
{apiVersion: v1, kind: ConfigMap, metadata: {name: one, labels: {team: a}, annotations: {for: web, note: x}}}
{apiVersion: v1, kind: ConfigMap, metadata: {name: two, namespace: b, labels: {team: a}}}
{apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {password: hunter2}}
{apiVersion: v1, kind: Service, metadata: {name: front}}
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: door}}
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: fence}}
`

func testInput(t *testing.T) Input {
	t.Helper()
	parsed := parse.Manifests("app.yaml", []byte(strings.ReplaceAll(objects, "\n{", "\n---\n{")))
	if len(parsed.Findings) > 0 {
		t.Fatal(parsed.Findings)
	}
	named := map[string]*manifest.Object{}
	for _, object := range parsed.Objects {
		object.Decoded, object.Namespace = object.Value, cmp.Or(object.Namespace, "a")
		named[object.Name] = object
	}
	return Input{
		Set: &manifest.Set{Objects: parsed.Objects},
		BuiltIn: func() ([]topology.Reference, error) {
			return []topology.Reference{
				{Object: named["web-1"], Relation: topology.Owns, Target: named["web"].Ref, Reverse: true},
				{Object: named["web-1-a"], Relation: topology.Owns, Target: named["web-1"].Ref, Reverse: true},
				{Object: named["front"], Relation: topology.Selects, Target: named["web-1-a"].Ref},
				{Object: named["door"], Relation: "routes to", Target: named["front"].Ref},
			}, nil
		},
		Declared: func(ref manifest.Ref) bool { return ref.Name == "declared" },
	}
}

var pool = sandbox.NewPool()

func TestMain(m *testing.M) {
	sandbox.Serve(Job)
	defer pool.Close()
	m.Run()
}

// run gives a line for each edge and finding, or the error.
func run(source string, input Input) []string {
	files, err := Load(context.Background(), sources.New(fstest.MapFS{"r.cue": {Data: []byte(source)}}, "/"), pool, []string{"r.cue"})
	if err != nil {
		return []string{err.Error()}
	}
	result, err := Evaluate(context.Background(), files, input)
	if err != nil {
		return []string{err.Error()}
	}
	var lines []string
	for _, r := range result.References {
		line := fmt.Sprintf("%s %s %s", r.Object.Name, r.Relation, r.Target)
		if r.Missing {
			line += " missing"
		}
		lines = append(lines, line)
	}
	for _, finding := range result.Findings {
		lines = append(lines, finding.Object.Name+": "+finding.Message)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func peers(entries string) string {
	return `rules: [{apiVersion: "apps/v1", kind: "Deployment", peerResources: [` + "\n" + entries + "]}]"
}

func configMaps(fields string) string {
	return peers(`{apiVersion: "v1", kind: "ConfigMap", ` + fields + "}")
}

const (
	one = "web peer ConfigMap a/one"
	two = "web peer ConfigMap b/two"
)

func TestRules(t *testing.T) {
	for name, test := range map[string]struct {
		source string
		want   []string
	}{
		"labels reach every namespace":  {configMaps(`selectors: labels: team: context.data.metadata.labels.team`), []string{one, two}},
		"namespace limits labels":       {configMaps(`selectors: {labels: team: "a", namespace: context.data.metadata.namespace}`), []string{one}},
		"annotations are a subset":      {configMaps(`selector: annotations: for: "web"`), []string{one}},
		"name overrides labels":         {configMaps(`selectors: {name: "one", labels: team: "z"}`), []string{one}},
		"name in another namespace":     {configMaps(`selectors: {name: "two", namespace: "b"}`), []string{two}},
		"names from a comprehension":    {configMaps(`selectors: name: [for m in context.data.spec.mounts {m}]`), []string{"web peer ConfigMap a/gone missing", one}},
		"no names select nothing":       {configMaps(`selectors: name: [if context.data.spec.no != _|_ {"one"}]`), nil},
		"an absent field finds nothing": {configMaps(`selectors: labels: team: context.data.metadata.labels.no`), nil},
		"an absent list finds nothing":  {configMaps(`selectors: name: [for m in context.data.spec.no {m}]`), nil},
		"a whole map of labels":         {configMaps(`selectors: labels: context.data.metadata.labels`), []string{one, two}},
		"an absent name finds nothing":  {configMaps(`selectors: name: "\(context.data.spec.no)-config"`), nil},
		"an absent condition":           {peers(`if context.data.spec.no {resource: "configmap", selectors: {}}`), nil},
		"a default stands in":           {configMaps(`selectors: name: *context.data.spec.no | "one"`), []string{one}},
		"the standard library":          {"import \"strings\"\n" + configMaps(`selectors: name: strings.Replace(context.data.metadata.name, "web", "one", 1)`), []string{one}},
		"a declared context":            {"context: data: {...}\n" + configMaps(`selectors: annotations: for: context.data.metadata.name`), []string{one}},
		"entries from a comprehension": {
			peers(`for m in context.data.spec.mounts if m == "one" {group: "", resource: "configMap", selectors: name: m}`), []string{one},
		},
		"plurals": {
			peers(`{group: "networking.k8s.io", resource: "networkpolicies", selectors: {}}, {group: "apps", resource: "statefulsets", selectors: name: "db"}`),
			[]string{"web peer NetworkPolicy a/fence", "web peer StatefulSet a/db missing"},
		},
		"a real owner, among several": {peers(`{group: "apps", resource: "replicaSet", selectors: ownerReference: true}`), []string{"web peer ReplicaSet a/web-1"}},
		"builtins reach owned pods": {
			peers(`{group: "", resource: "service", selectors: builtin: "service"}, {group: "networking.k8s.io", resource: "ingress", selectors: builtin: "Ingress"}`),
			[]string{"web peer Ingress a/door", "web peer Service a/front"},
		},
		"a builtin among sub-resources": {
			`rules: [{group: "apps", resource: "deployments", subResources: [{group: "", resource: "service", selectors: builtin: "service"}]}]`,
			[]string{"web sub Service a/front"},
		},
		"another version has no rule": {strings.Replace(configMaps(`selectors: {}`), "apps/v1", "apps/v1beta2", 1), nil},
		"the last rule wins":          {strings.TrimSuffix(configMaps(`selectors: {}`), "]") + `, {group: "apps", resource: "deployment"}]`, nil},
		"a rule for whatever is the root": {
			`rules: [{apiVersion: "v1", kind: context.data.kind, peerResources: [if context.data.kind == "Pod" {resource: "configmap", selectors: name: "one"}]}]`,
			[]string{"web-1-a peer ConfigMap a/one"},
		},
		"context stays the root": {
			`rules: [
				{group: "apps", resource: "replicaset", subResources: [{resource: "configmap", selectors: annotations: for: context.data.metadata.name},
					if context.data.metadata.name == "web-1" {resource: "secret", selectors: {}}]},
				{group: "apps", resource: "deployment", subResources: [{resource: "replicaset", selectors: ownerReference: true}]}]`,
			[]string{"web sub ReplicaSet a/web-1", "web-1 sub ConfigMap a/one"},
		},
		"another kind's rule cannot fail this root": {
			`rules: [
				{resource: "statefulset", peerResources: [{resource: "configmap", selectors: name: context.data.spec.mounts[5]}]},
				{resource: "deployment", peerResources: [{resource: "configmap", selectors: name: context.data.spec.mounts[0]}]}]`,
			[]string{one},
		},
		"cycles end": {
			`rules: [{resource: "configmap", subResources: [{resource: "configmap", selectors: labels: team: "a"}]}]`,
			[]string{"one sub ConfigMap b/two", "two sub ConfigMap a/one"},
		},
		"a Secret has keys but no values": {
			`rules: [{resource: "secret", peerResources: [{resource: "configmap", selectors: name: [for k, v in context.data.stringData {"\(k)-\(v)"}]}]}]`,
			[]string{"key peer ConfigMap a/password- missing"},
		},

		"required and found":    {configMaps(`required: true, selectors: name: "one"`), []string{one}},
		"required and declared": {configMaps(`required: true, selectors: name: "declared"`), []string{"web peer ConfigMap a/declared"}},
		"required by name": {
			configMaps(`required: true, selectors: name: "gone"`),
			[]string{"web peer ConfigMap a/gone missing", `web: a related ConfigMap named "gone" in namespace "a" is required, but there is none`},
		},
		"required by label": {
			configMaps(`required: true, selectors: {labels: team: "z", ownerReference: true}`),
			[]string{"web: a related ConfigMap with the labels team=z owned by this Deployment is required, but there is none"},
		},
		"required through an absent field": {
			configMaps(`required: true, selectors: labels: app: context.data.metadata.labels.app`),
			[]string{"web: a related ConfigMap is required, but its selector reads a field that is not set (undefined field: app)"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if difference := diff.Diff(test.want, run(test.source, testInput(t))); difference != "" {
				t.Error(difference)
			}
		})
	}
}

func TestFromMakesADescendantARoot(t *testing.T) {
	const source = `rules: [
		{resource: "deployment", subResources: [{resource: "replicaset", selectors: ownerReference: true}]},
		{resource: "replicaset", subResources: [if context.data.metadata.name == "web-1" {resource: "secret", selectors: {}}]}]`
	input := testInput(t)
	var err error
	if input.From, err = topology.ParseQuery("rs/web-1"); err != nil {
		t.Fatal(err)
	}
	if difference := diff.Diff([]string{"web sub ReplicaSet a/web-1", "web-1 sub Secret a/key"}, run(source, input)); difference != "" {
		t.Error(difference)
	}
}

func TestBadFilesAreLocated(t *testing.T) {
	const root = " (with Deployment a/web as context.data)"
	for _, test := range [][2]string{
		{"rules: [{\n", "1:11: expected '}', found 'EOF'"},
		{"rule: []", "1:1: the file has no `rules` list"},
		{"rules: {}", "1:1: `rules` must be a list, not struct"},
		{"rules: [3]", "1:9: expected a struct with `apiVersion` and `kind`, not int"},
		{`rules: [{group: "apps"}]`, "1:9: no type is named: give `apiVersion` and `kind`, or `group` and `resource`"},
		{"a: b: a\nrules: []", "1:1: structural cycle"},
		{`import "tool/exec"`, `1:8: cannot import "tool/exec": a rule file may use only CUE's standard library, without tool`},
		{`import "vela/kube"`, `1:8: cannot import "vela/kube": a rule file may use only CUE's standard library, without tool`},
		{"@extern(embed)\nrules: []", "1:1: a rule file cannot use @extern"},
		{`rules: [{group: "apps", resource: "Deploymnt"}]`, `1:9: group "apps" has no kind "Deploymnt"; did you mean "Deployment"?`},
		{`rules: [{group: "apiregistration.k8s.io", kind: "APIServce"}]`, `1:9: group "apiregistration.k8s.io" has no kind "APIServce"; did you mean "APIService"?`},
		{`rules: [{resource: "job", subresources: []}]`, `1:27: unknown key "subresources": a rule takes apiVersion, kind, group, resource, subResources, peerResources`},
		{`rules: [{resource: "job", subResources: "none"}]`, "1:27: `subResources` must be a list, not string"},
		{configMaps(``), "2:1: the entry has no `selectors`"},
		{configMaps(`selectors: {}, selector: {}`), "2:54: an entry takes `selectors` or `selector`, not both"},
		{configMaps(`selectors: label: context.data.spec.no`), "2:50: unknown key \"label\": `selectors` takes name, namespace, labels, annotations, ownerReference, builtin"},
		{configMaps(`selectors: labels: a: 1`), "2:50: `labels` must be a map of strings"},
		{configMaps(`selectors: name: string`), "2:56: incomplete value string"},
		{configMaps(`selectors: name: contxt.data`), `2:56: reference "contxt" not found`},
		{configMaps(`selectors: name: context.name`), "2:64: undefined field: name"},
		{configMaps(`selectors: builtin: "pod"`), "2:50: `builtin` is \"pod\", but must be \"service\" or \"ingress\""},
		{configMaps(`required: "yes", selectors: {}`), "2:39: `required` must be true or false"},
		{configMaps(`selectors: name: context.data.spec.replicas`), "2:39: `name` must be a string or a list of strings" + root},
		{configMaps(`selectors: name: context.data.spec.mounts[5]`), "2:81: index out of range [5] with length 2" + root},
	} {
		source, want := test[0], "r.cue:"+test[1]
		if got := strings.Join(run(source, testInput(t)), "\n"); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", source, got, want)
		}
	}
}
