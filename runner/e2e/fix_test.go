package e2e_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const mendedShop = `# The shop.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  annotations:
    release: "1.10"
spec:
  replicas: 2   # for now
  selector:
    matchLabels:
      app: shop
  strategy:
    rollingUpdate: {maxSurge: 1}
  template:
    metadata:
      labels: {app: shop}
    spec:
      containers:
      - name: shop
        image: shop:1
        imagePullPolicy: IfNotPresent
        env:
        - name: DEBUG
          value: "no"
        - name: LEVEL
          valueFrom:
            configMapKeyRef: {name: settings, key: log-level}
        resources:
          limits:
            memory: 512Mi
        ports:
        - containerPort: 8080
      serviceAccountName: default
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {log-level: info}
---
apiVersion: v1
kind: Service
metadata: {name: shop}
spec:
  selector:
    app: shop
  ports:
  - {port: 80, targetPort: 8080}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: shop}
spec: {minAvailable: 1, selector: {matchLabels: {app: shop}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: caches.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Cache, plural: caches}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec: {type: object, properties: {eviction: {type: string, enum: [LRU, "Off"]}}}
---
apiVersion: example.com/v1
kind: Cache
metadata: {name: shop}
spec: {eviction: LRU}
`

// mendableSlips each lead from what mendedShop has to a mistake.
var mendableSlips = map[string][2]string{
	"a misspelt field":           {"imagePullPolicy:", "imagePulPolicy:"},
	"a field too deep":           {"      serviceAccountName", "        serviceAccountName"},
	"a field not deep enough":    {"        ports:\n        - containerPort", "      ports:\n      - containerPort"},
	"a field under an empty key": {"          limits:\n            memory", "        limits:\n          memory"},
	"a level left out":           {"    matchLabels:\n      app: shop", "    app: shop"},
	"a level too many":           {"    app: shop\n  ports", "    matchLabels:\n      app: shop\n  ports"},
	"a number without quotes":    {`"1.10"`, "1.10"},
	"a boolean without quotes":   {`"no"`, "no"},
	"a number in quotes":         {"replicas: 2", `replicas: "2"`},
	"a port in quotes":           {"targetPort: 8080", "targetPort: '8080'"},
	"a share in quotes":          {"maxSurge: 1", `maxSurge: "1"`},
	"an enum's case":             {"IfNotPresent", "ifNotPresent"},
	"the case in a CRD's enum":   {"eviction: LRU", "eviction: lru"},
	"a kind's case":              {"kind: Service", "kind: service"},
	"a unit":                     {"512Mi", "512MB"},
	"a removed API":              {"policy/v1", "policy/v1beta1"},
	"a name one slip off":        {"{name: settings, key", "{name: setings, key"},
	"a key one slip off":         {"key: log-level", "key: log_level"},
}

// contentsOf reads back the files that were written.
func contentsOf(t *testing.T, dir string, written files) files {
	t.Helper()
	contents := files{}
	for name := range written {
		contents[name] = read(t, dir, name)
	}
	return contents
}

type fixableReport struct {
	Findings []struct{ Fixable bool }
	Summary  struct{ Fixable int }
}

func TestFixRestoresEachSlip(t *testing.T) {
	t.Parallel()
	for name, slip := range mendableSlips {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := tree(t, files{"a.yaml": strings.Replace(mendedShop, slip[0], slip[1], 1)})
			equal(t, decode[fixableReport](t, run(t, dir, "test", "--format", "json")).Summary.Fixable, 1)
			contains(t, run(t, dir, "fix").stdout, "Edits made: 1.", "0 errors")
			equal(t, read(t, dir, "a.yaml"), mendedShop)
		})
	}
}

func TestFixJourney(t *testing.T) {
	t.Parallel()
	broken := strings.NewReplacer("containers:", "contaniers:", "annotations:", "anotations:").Replace(mendedShop)
	for _, name := range []string{"a misspelt field", "a unit", "a number without quotes", "a name one slip off", "a key one slip off"} {
		broken = strings.Replace(broken, mendableSlips[name][0], mendableSlips[name][1], 1)
	}
	asSaved := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	dir := tree(t, files{"a.yaml": asSaved(broken), "b.yaml": configMapNamed("Bad_Name")})
	if err := os.Chmod(filepath.Join(dir, "a.yaml"), 0o600); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(filepath.Join(dir, "a.yaml"))
	contains(t, run(t, dir, "test").stdout, "`runner fix` can mend 2 findings.")

	dry := run(t, dir, "fix", "--dry-run")
	contains(t, dry.stdout, "--- a/a.yaml\n", "-      contaniers:\r\n+      containers:\r\n", "+            memory: 512Mi")
	contains(t, dry.stderr, "edits that would be made: 7")
	equal(t, read(t, dir, "a.yaml"), asSaved(broken))

	// What the first edit brings to light is mended too, and what is left is reported.
	fixed := run(t, dir, "fix")
	contains(t, fixed.stdout, "a.yaml:19:7: fixed: rename `contaniers` to `containers` [unknown-field]", "Bad_Name", "1 error")
	equal(t, []int{dry.exit, fixed.exit}, []int{1, 1})
	equal(t, read(t, dir, "a.yaml"), asSaved(mendedShop))
	after, _ := os.Stat(filepath.Join(dir, "a.yaml"))
	equal(t, after.Mode(), before.Mode())

	again := run(t, dir, "fix", "a.yaml")
	contains(t, again.stdout, "Edits made: 0.")
	if now, _ := os.Stat(filepath.Join(dir, "a.yaml")); again.exit != 0 || !os.SameFile(now, after) {
		t.Errorf("a second run exits %d, or writes the file again", again.exit)
	}
	contains(t, pipe(t, dir, broken, "fix", "-").stderr, "standard input cannot be edited")
}

func podWith(container string) string {
	return "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nspec:\n  containers:\n  - name: a\n    image: a:1\n    " + container + "\n"
}

func TestFixLeavesWhatIsNotCertain(t *testing.T) {
	t.Parallel()
	const readsSettings = "envFrom: [{configMapRef: {name: settings}}]"
	for name, contents := range map[string]files{
		"two places":        {"a.yaml": strings.Replace(mendedShop, "  replicas:", "  labels: {a: b}\n  replicas:", 1)},
		"two containers":    {"a.yaml": podWith("args: []\n  - {name: b, image: b:1}\n  imagePullPolicy: Always")},
		"two slips for one": {"a.yaml": podWith("comand: [a]\n    commnad: [b]")},
		"another word":      {"a.yaml": podWith("imagePullPolicy: Sometimes")},
		"bytes for a CPU":   {"a.yaml": podWith("resources: {limits: {cpu: 1GB}}")},
		"octal or not":      {"a.yaml": podWith(`ports: [{containerPort: "010"}]`)},
		"two names":         {"a.yaml": podWith(readsSettings), "b.yaml": configMapNamed("setting"), "c.yaml": configMapNamed("setings")},
		"changed fields":    {"a.yaml": "{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: a}, spec: {backend: {serviceName: a, servicePort: 80}}}"},
		"a changed meaning": {"a.yaml": "{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {minAvailable: 1, selector: {}}}"},
		"an ignored rule":   {"a.yaml": podWith("comand: [a]"), ".crosscheck.yaml": "{version: 1, ignore: [{rules: [unknown-field], reason: a}]}"},
		"a chart": {
			"Chart.yaml": "{apiVersion: v2, name: c, version: 1.0.0}", "values.yaml": "policy: always\n",
			"templates/a.yaml": podWith("comand: [a]\n    imagePullPolicy: {{ .Values.policy }}"),
		},
		"a variable": viaFlux("postBuild: {substitute: {POLICY: always}}", strings.Replace(podWith("imagePullPolicy: ${POLICY}"), "name: a\n", "name: a\n  namespace: a\n", 1)),
		"a name that another overlay has": {
			"base/kustomization.yaml": "resources: [a.yaml]", "base/a.yaml": podWith(readsSettings),
			"one/kustomization.yaml": "resources: [../base, a.yaml]", "one/a.yaml": configMapNamed("settings"),
			"two/kustomization.yaml": "resources: [../base, a.yaml]", "two/a.yaml": configMapNamed("setings"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := tree(t, contents)
			if result := run(t, dir, "fix"); result.exit > 1 || strings.Contains(result.stdout, "0 errors") && name != "an ignored rule" {
				t.Errorf("exit %d: %s%s", result.exit, result.stdout, result.stderr)
			}
			equal(t, contentsOf(t, dir, contents), contents)
		})
	}
}

func TestFixEditsTheSourcesOfABuild(t *testing.T) {
	t.Parallel()
	const patch = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  restartPolicy: Never\n"
	want := files{
		"base/kustomization.yaml": "resources: [a.yaml]", "base/a.yaml": podWith("command: [a]"),
		"one/kustomization.yaml": "resources: [../base]\nnamePrefix: one-\npatches: [{path: p.yaml}]", "one/p.yaml": patch,
		"two/kustomization.yaml": "resources: [../base]\npatches:\n- patch: |\n    " + strings.ReplaceAll(patch, "\n", "\n    ") +
			"\n- target: {kind: Pod}\n  patch: |\n    - op: add\n      path: /spec/dnsPolicy\n      value: Default\n",
	}
	broken := maps.Clone(want)
	for name, text := range broken {
		broken[name] = strings.NewReplacer("command", "comand", "Never", "never", "Default", "default").Replace(text)
	}
	dir := tree(t, broken)
	contains(t, run(t, dir, "fix").stdout, "Edits made: 4. Files changed: 3.")
	equal(t, contentsOf(t, dir, want), want)
}

func TestSARIFCarriesTheEdits(t *testing.T) {
	t.Parallel()
	type region struct{ StartLine, StartColumn, EndLine, EndColumn int }
	type replacement struct {
		DeletedRegion   region
		InsertedContent struct{ Text string }
	}
	type log struct {
		Runs []struct {
			Results []struct {
				Fixes []struct {
					ArtifactChanges []struct{ Replacements []replacement }
				}
			}
		}
	}
	broken := mendedShop
	for _, name := range []string{"a misspelt field", "a number without quotes", "a level too many", "a field not deep enough"} {
		broken = strings.Replace(broken, mendableSlips[name][0], mendableSlips[name][1], 1)
	}
	var replacements []replacement
	for _, result := range decode[log](t, run(t, tree(t, files{"a.yaml": broken}), "test", "--format", "sarif")).Runs[0].Results {
		for _, fix := range result.Fixes {
			replacements = append(replacements, fix.ArtifactChanges[0].Replacements...)
		}
	}
	offset := func(line, column int) int {
		return len(strings.Join(strings.SplitAfter(broken, "\n")[:line-1], "")) + column - 1
	}
	for _, each := range slices.Backward(replacements) {
		at := each.DeletedRegion
		broken = broken[:offset(at.StartLine, at.StartColumn)] + each.InsertedContent.Text + broken[offset(at.EndLine, at.EndColumn):]
	}
	equal(t, broken, mendedShop)
}
