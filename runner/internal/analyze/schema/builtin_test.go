package schema_test

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func TestBuiltInFields(t *testing.T) {
	const at = "spec.containers[0]."
	for name, test := range map[string]struct{ object, want string }{
		"nulls":              {container("args: null, env: [null], resources: {limits: {cpu: null}}"), ""},
		"whole float":        {container("ports: [{containerPort: 80.0}]"), ""},
		"odd quantities":     {container(`resources: {limits: {a: " 1 ", b: 0.5, c: 1e3, d: "1e-999999999", e: +.5Ei}}`), ""},
		"bytes as numbers":   {object("v1", "Secret", "data: {a: [104, 105], b: \"aG\\nk=\"}"), ""},
		"free-form data":     {object("apps/v1", "ControllerRevision", "revision: 1, data: {any: [thing]}"), ""},
		"cluster dump":       {`{apiVersion: v1, kind: Service, metadata: {name: a, creationTimestamp: "2025-01-01T00:00:00Z", managedFields: [{fieldsV1: {"f:spec": {}}}]}, status: {loadBalancer: {}}}`, ""},
		"every mistake":      {container("image: 7, tty: 'true'"), "wrong-type " + at + "image: `image` must be a string, not the number 7: quote it\nwrong-type " + at + "tty: `tty` must be true or false, not the string \"true\": remove the quotes"},
		"too big":            {object("apps/v1", "Deployment", "spec: {replicas: 2147483648}"), "wrong-type spec.replicas: `replicas` must be an integer from -2147483648 to 2147483647, not the number 2147483648"},
		"unit":               {container("resources: {limits: {memory: 512MB}}"), "wrong-type " + at + "resources.limits.memory: `memory` must be a quantity such as 250m, 2 or 512Mi, not the string \"512MB\": did you mean 512Mi?"},
		"variable":           {object("apps/v1", "Deployment", `spec: {replicas: "${COUNT}"}`), "wrong-type spec.replicas: `replicas` must be an integer, not the unexpanded variable ${COUNT}"},
		"template":           {container(`env: "{{ .Values.env }}"`), "wrong-type " + at + "env: `env` must be a list, not the unexpanded template {{ .Values.env }}"},
		"secret values":      {object("v1", "Secret", `data: {a: hunter2, b: "${hunter2}"}, stringData: {pin: 1234}`), "wrong-type data.a: `a` is not valid base64\nwrong-type data.b: `b` must be base64 text, not an unexpanded variable\nwrong-type stringData.pin: `pin` must be a string, not a number: quote it"},
		"map for a list":     {container("ports: {containerPort: 80}"), "wrong-type " + at + "ports: `ports` must be a list, not a map: start each item with `- `"},
		"env as a map":       {container("env: {MODE: fast}"), "wrong-type " + at + "env: `env` must be a list, not a map: write each entry as an item with `name` and `value`"},
		"list for a map":     {object("v1", "ConfigMap", "data: [{a: b}]"), "wrong-type data: `data` must be a map, not a list: remove the dashes"},
		"swapped letters":    {container("iamge: app"), "unknown-field " + at + "iamge: unknown field `iamge`: did you mean `image`?"},
		"wrong case":         {container("Image: app"), "unknown-field " + at + "Image: unknown field `Image`: did you mean `image`?"},
		"too deep":           {container("restartPolicy: Always, nodeSelector: {a: b}"), "unknown-field " + at + "nodeSelector: unknown field `nodeSelector`: it is indented too deep, and belongs at `spec.nodeSelector`"},
		"too shallow":        {container("limits: {cpu: 1}"), "unknown-field " + at + "limits: unknown field `limits`: it belongs further in, at `" + at + "resources.limits`"},
		"container's field":  {object("v1", "Pod", "spec: {securityContext: {privileged: false}, containers: [{name: a}, {name: b}]}"), "unknown-field spec.securityContext.privileged: unknown field `privileged`: it belongs at `spec.containers[].securityContext.privileged`"},
		"shortened name":     {object("v1", "Pod", "spec: {volumes: [{name: a, secret: {name: b}}]}"), "unknown-field spec.volumes[0].secret.name: unknown field `name`: did you mean `secretName`?"},
		"level too many":     {object("v1", "ConfigMap", "spec: {data: {a: b}}"), "unknown-field spec: unknown field `spec`: it is a level too many, so move its fields up to take its place"},
		"misplaced, flawed":  {object("v1", "Pod", "containers: [{name: a, tty: 7}]"), "unknown-field containers: unknown field `containers`: it belongs further in, at `spec.containers`"},
		"nothing like it":    {container("colour: red"), "unknown-field " + at + "colour: unknown field `colour`"},
		"rollout's template": {object("argoproj.io/v1alpha1", "Rollout", "spec: {template: {spec: {hostNetwrk: true}}}"), "missing-crd kind: argoproj.io/v1alpha1 Rollout was not validated, since no CRD defines it\nunknown-field spec.template.spec.hostNetwrk: unknown field `hostNetwrk`: did you mean `hostNetwork`?"},
		"extended template":  {object("serving.knative.dev/v1", "Service", "spec: {template: {spec: {containerConcurrency: 1}}}"), "missing-crd kind: serving.knative.dev/v1 Service was not validated, since no CRD defines it\nwarning unknown-field spec.template.spec.containerConcurrency: unknown field `containerConcurrency`"},
	} {
		t.Run(name, func(t *testing.T) {
			expectLines(t, test.want, run(t, schema.Options{}, setOf(load(t, test.object)...)))
		})
	}
}

func TestKindsAndVersions(t *testing.T) {
	for name, test := range map[string]struct {
		minor        int
		object, want string
	}{
		"served":               {20, object("batch/v1beta1", "CronJob", ""), ""},
		"deprecated":           {24, object("batch/v1beta1", "CronJob", ""), "deprecated-api apiVersion: batch/v1beta1 CronJob is deprecated since Kubernetes 1.21 and goes in 1.25: use batch/v1"},
		"removed":              {25, object("batch/v1beta1", "CronJob", ""), "removed-api apiVersion: batch/v1beta1 CronJob was removed in Kubernetes 1.25: use batch/v1"},
		"not yet served":       {20, object("batch/v1", "CronJob", ""), "unknown-kind apiVersion: batch/v1 CronJob arrives in Kubernetes 1.21, and 1.20 does not serve it: use batch/v1beta1"},
		"only the version old": {30, object("extensions/v1beta1", "Ingress", "spec: {defaultBackend: {}}"), "removed-api apiVersion: extensions/v1beta1 Ingress was removed in Kubernetes 1.22: use networking.k8s.io/v1"},
		"types gone":           {22, object("autoscaling/v2beta2", "HorizontalPodAutoscaler", "spec: {behavior: {}}"), ""},
		"no such version":      {30, object("apps/v2", "Deployment", ""), "unknown-kind apiVersion: there is no Deployment in \"apps/v2\": use apps/v1"},
		"wrong group":          {30, object("v1", "Deployment", ""), "unknown-kind apiVersion: there is no kind \"Deployment\" in \"v1\": use apps/v1"},
		"misspelt kind":        {30, object("apps/v1", "Deploymnet", ""), "unknown-kind kind: there is no kind \"Deploymnet\" in \"apps/v1\": did you mean `Deployment`?"},
		"a CRD's group":        {30, object("policy.networking.k8s.io/v1", "Tunnel", ""), "missing-crd kind: policy.networking.k8s.io/v1 Tunnel was not validated, since no CRD defines it"},
		"field of its time":    {21, object("v1", "Service", "spec: {topologyKeys: ['*']}"), ""},
		"retired field":        {22, object("v1", "Service", "spec: {topologyKeys: ['*']}"), "unknown-field spec.topologyKeys: unknown field `topologyKeys`: it was removed in Kubernetes 1.22"},
		"future field":         {builtin.LatestMinor + 1, container("colour: red"), "warning unknown-field spec.containers[0].colour: unknown field `colour`"},
	} {
		t.Run(name, func(t *testing.T) {
			expectLines(t, test.want, run(t, schema.Options{KubernetesMinor: test.minor}, setOf(load(t, test.object)...)))
		})
	}
}

func TestDecodedIsWhatWasMeant(t *testing.T) {
	for name, test := range map[string]struct{ written, meant string }{
		"nulls":         {container("args: [null], tty: null, resources: {limits: {cpu: null}}"), container(`args: [""], resources: {limits: {cpu: "0"}}`)},
		"scalars":       {container(`args: [true, 80], ports: [{containerPort: "80"}]`), container(`args: ["true", "80"], ports: [{containerPort: 80}]`)},
		"past repair":   {container("colour: red, tty: maybe, ports: [7, {containerPort: 80}]"), container("ports: [{}, {containerPort: 80}]")},
		"keys stay":     {object("v1", "Secret", "data: {a: not base64}, stringData: {b: [c, d]}"), object("v1", "Secret", `data: {a: ""}, stringData: {b: ""}`)},
		"dash left out": {container("ports: {containerPort: 80}"), container("ports: [{containerPort: 80}]")},
		"misspelt":      {container("iamge: app"), container("image: app")},
		"misplaced":     {container("limits: {cpu: 1}"), container("resources: {limits: {cpu: 1}}")},
		"matchLabels":   {object("v1", "Service", "spec: {selector: {matchLabels: {a: b}}}"), object("v1", "Service", "spec: {selector: {a: b}}")},
		"surplus level": {object("v1", "ConfigMap", "spec: {data: {a: b}}"), object("v1", "ConfigMap", "data: {a: b}")},
		"custom kind":   {thing("a: null, b: [{c: null}]"), thing("b: [{}]")},
	} {
		t.Run(name, func(t *testing.T) {
			objects := load(t, test.written, test.meant)
			expect(t, objects[1].Value, judge(t, schema.Options{}, setOf(objects[0])).Replaced[objects[0]].Decoded)
		})
	}
}

func TestContextIsPreparedButNotJudged(t *testing.T) {
	objects := load(t, object("storage.k8s.io/v1", "StorageClass", "colour: red"), object("cert-manager.io/v1", "ClusterIssuer", ""), container("tty: 7"))
	got := judge(t, schema.Options{}, &manifest.Set{Objects: objects[2:], Context: objects[:2]}, setOf(objects[2]))

	expectLines(t, "wrong-type spec.containers[0].tty: `tty` must be true or false, not the number 7", linesOf(got))
	expect(t, []string{"", "", "shop"}, []string{got.Replaced[objects[0]].Namespace, got.Replaced[objects[1]].Namespace, got.Replaced[objects[2]].Namespace})
	expect(t, "StorageClass", got.Replaced[objects[0]].Decoded["kind"])
}

func TestAMisplacedFieldCarriesItsEdit(t *testing.T) {
	at := manifest.Path{"spec", "containers", 0}
	got := judge(t, schema.Options{}, setOf(load(t, container("limits: {cpu: 1}"))...))
	expect(t, &manifest.Edit{Path: at.Child("limits"), MoveTo: at.Child("resources", "limits")}, got.Findings[0].Edit)
}

func TestAFloodOfMistakesIsCutShort(t *testing.T) {
	got := run(t, schema.Options{}, setOf(load(t, container("args: ["+strings.Repeat("1, ", 1005)+"]"))...))
	expect(t, []string{"wrong-type spec.containers[0].args[999]: `args[999]` must be a string, not the number 1: quote it (5 more schema findings in this object are not listed)"}, got[999:])
}

func BenchmarkDeployment(b *testing.B) {
	sets := []*manifest.Set{setOf(load(b, object("apps/v1", "Deployment", "spec: {replicas: 2, selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}, "+
		"spec: {containers: [{name: a, image: b, ports: [{containerPort: 80}], env: [{name: A, value: b}], resources: {limits: {cpu: 250m, memory: 1Gi}}}]}}}"))...)}
	for b.Loop() {
		if _, err := schema.Run(b.Context(), sets, schema.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
