package e2e_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/rego"
	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/tools/fleet"
)

// verdict is a finding as every host can tell it. Its subject is "rule: Kind namespace/name".
type verdict struct {
	Subject, Severity, Message, Path string
}

func (v verdict) rule() string {
	rule, _, _ := strings.Cut(v.Subject, ": ")
	return rule
}

func sorted(verdicts []verdict) []verdict {
	slices.SortFunc(verdicts, func(a, b verdict) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return slices.Compact(verdicts)
}

// subjects gives "severity subject" for each verdict, in order and once.
func subjects(verdicts []verdict) (lines []string) {
	for _, each := range verdicts {
		lines = append(lines, each.Severity+" "+each.Subject)
	}
	return distinctLines(lines...)
}

func distinctLines(lines ...string) []string {
	return slices.Compact(slices.Sorted(slices.Values(lines)))
}

// hostVerdict takes apart a host's "rule: Kind namespace/name: message (path in file)". Only conftest knows the file.
func hostVerdict(text, severity, path, file string) verdict {
	parts := strings.SplitN(text, ": ", 3)
	if len(parts) < 3 {
		return verdict{Subject: text, Severity: severity}
	}
	place := regexp.QuoteMeta(path)
	if path != "" && file != "" {
		place += " in "
	}
	return verdict{parts[0] + ": " + parts[1], severity, regexp.MustCompile(` \(`+place+file+`\)$`).ReplaceAllString(parts[2], ""), path}
}

func runnerVerdicts(t *testing.T, dir string, args ...string) []verdict {
	t.Helper()
	var verdicts []verdict
	for _, found := range check(t, dir, append(args, "k8s")...).Findings {
		for _, at := range found.referrers() {
			verdicts = append(verdicts, verdict{found.Rule + ": " + manifest.Ref(at.Object).String(), found.Severity, found.Message, at.Path})
		}
	}
	return sorted(verdicts)
}

func export(t *testing.T, dir, host string, args ...string) outcome {
	t.Helper()
	result := run(t, dir, append([]string{"export", host, "--output", host}, args...)...)
	if result.exit != 0 {
		t.Fatal(result.stderr)
	}
	return result
}

func conftestVerdicts(t *testing.T, dir string, args ...string) []verdict {
	t.Helper()
	command := exec.Command(tool(t, "conftest"), append([]string{"test", "--output", "json", "--policy", "conftest", "k8s"}, args...)...)
	var verdicts []verdict
	type result struct {
		Msg      string
		Metadata struct{ Path string }
	}
	const anyFile = `k8s/\S+`
	for _, file := range decode[[]struct{ Failures, Warnings []result }](t, execute(t, dir, command)) {
		for _, result := range file.Failures {
			verdicts = append(verdicts, hostVerdict(result.Msg, "error", result.Metadata.Path, anyFile))
		}
		for _, result := range file.Warnings {
			verdicts = append(verdicts, hostVerdict(result.Msg, "warning", result.Metadata.Path, anyFile))
		}
	}
	return sorted(verdicts)
}

func gatorVerdicts(t *testing.T, dir string) []verdict {
	t.Helper()
	command := exec.Command(tool(t, "gator"), "test", "--output", "json", "--filename", "gatekeeper", "--filename", "k8s")
	var verdicts []verdict
	type result struct {
		Msg, EnforcementAction string
		Metadata               struct{ Details struct{ Path string } }
	}
	for _, result := range decode[[]result](t, execute(t, dir, command)) {
		severity := map[string]string{"deny": "error", "warn": "warning"}[result.EnforcementAction]
		verdicts = append(verdicts, hostVerdict(result.Msg, severity, result.Metadata.Details.Path, ""))
	}
	return sorted(verdicts)
}

// isolate moves an example's objects into namespaces of its own, so that many examples can share a set.
func isolate(t *testing.T, example, suffix string) string {
	t.Helper()
	var documents []string
	for _, object := range parse.Manifests("example", []byte(example)).Objects {
		metadata, _ := object.Value["metadata"].(map[string]any)
		switch {
		case object.Kind == "Namespace":
			metadata["name"] = object.Name + suffix
		case object.Namespace == "" && !slices.Contains(kube.ClusterScopedKinds(), object.GroupKind()):
			metadata["namespace"] = "default"
		case object.Namespace == "" && strings.HasPrefix(suffix, "-good") && object.Name != "":
			metadata["name"] = "good-" + object.Name
		}
		// What it applies is a gap to the runner, and must not be able to supply the other examples' namespaces.
		if object.Is("kustomize.toolkit.fluxcd.io", "Kustomization") {
			manifest.Map(object.Value, "spec")["targetNamespace"] = "target" + suffix
		}
		renameNamespaces(object.Value, suffix)
		text, err := yaml.Marshal(object.Value)
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, string(text))
	}
	return strings.Join(documents, "---\n")
}

func renameNamespaces(value any, suffix string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			renameNamespaces(item, suffix)
		}
	case map[string]any:
		for _, field := range value {
			renameNamespaces(field, suffix)
		}
		if name, isText := value["namespace"].(string); isText {
			value["namespace"] = name + suffix
		}
	}
}

func TestHostsAgree(t *testing.T) {
	t.Parallel()
	rules := slices.DeleteFunc(builtInRules(t), func(rule *catalog.Rule) bool {
		return rule.Style == catalog.Native || rule.NeedsBase() || rule.NeedsDeployer
	})
	// One set holds them all, since gator takes half a minute just to load the templates.
	dir := tree(t, files{".crosscheck.yaml": asJSON(t, enabling(t, rules...))})
	if err := (fleet.Fleet{Objects: 24, Namespaces: 2}).Write(filepath.Join(dir, "k8s")); err != nil {
		t.Fatal(err)
	}
	written := map[string]bool{}
	for index, rule := range rules {
		for _, kind := range []string{"bad", "good"} {
			// The named checks of a rule share its examples.
			if example := rule.Example(kind); !written[example] {
				written[example] = true
				write(t, dir, files{"k8s/" + rule.ID + "." + kind + ".yaml": isolate(t, example, fmt.Sprint("-", kind, index))})
			}
		}
	}
	compareHosts(t, dir, rules)
}

func compareHosts(t *testing.T, dir string, rules []*catalog.Rule) {
	t.Helper()
	want := runnerVerdicts(t, dir, "--disable", "schema", "--disable", "duplicate-object")
	export(t, dir, "conftest")
	got := conftestVerdicts(t, dir, "--combine")
	for _, lowered := range want {
		// A gap makes a warning of what is an error to a host that knows of none.
		if i := slices.Index(got, verdict{lowered.Subject, "error", clauseOnGaps.ReplaceAllString(lowered.Message, ""), lowered.Path}); i >= 0 && clauseOnGaps.MatchString(lowered.Message) {
			got[i].Severity = "warning"
		}
	}
	want = without(clauseOnGaps, want)
	equal(t, sorted(got), want)

	export(t, dir, "gatekeeper", "--sync-secrets")
	var admitted []verdict
	for _, rule := range rules {
		if _, err := os.Stat(filepath.Join(dir, "gatekeeper", "templates", rule.ID+".yaml")); err != nil {
			equal(t, rule.Category, "invalid")
			continue
		}
		before := len(admitted)
		for _, found := range want {
			if len(rule.Needs) > 0 {
				found.Severity = "warning"
			}
			// At admission a rule for every kind leaves out what controllers write.
			if found.rule() == rule.ID && (!slices.Contains(rule.Kinds, catalog.AnyKind) || !byControllers.MatchString(found.Subject)) {
				admitted = append(admitted, found)
			}
		}
		if len(admitted) == before && !slices.Contains(lostInIsolation, rule.ID) {
			t.Errorf("no example makes %s report", rule.ID)
		}
	}
	equal(t, gatorVerdicts(t, dir), without(hintFromAfar, admitted))
}

// Only the runner knows of gaps, and Gatekeeper does not search other namespaces for what was meant.
var (
	clauseOnGaps = regexp.MustCompile(`; something that is not seen may supply it`)
	hintFromAfar = regexp.MustCompile(`; the nearest is \w+ "[^"]*" in namespace "[^"]*"$`)
)

func without(clause *regexp.Regexp, verdicts []verdict) (shorter []verdict) {
	for _, each := range verdicts {
		each.Message = clause.ReplaceAllString(each.Message, "")
		shorter = append(shorter, each)
	}
	return sorted(shorter)
}

var byControllers = regexp.MustCompile(`: (Lease|CertificateSigningRequest|ResourceSlice) `)

// lostInIsolation are the rules whose bad examples stop being bad once they are given namespaces.
var lostInIsolation = []string{"use-namespace"}

const exportedManifests = `
apiVersion: v1
kind: Service
metadata: {name: cart, namespace: shop}
spec: {selector: {app: gone}, ports: [{port: 80}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: excused
  namespace: shop
  annotations: {ignore.crosscheck/needs-team: on its way out}
spec: {containers: [{name: app, image: "app:latest"}]}
---
apiVersion: v1
kind: Pod
metadata: {name: sandboxed, namespace: sandbox}
spec: {containers: [{name: app, image: "app:latest"}]}
`

const exportedConfig = `
disable: [security, reliability, conventions, references]
rules:
  dangling-service: {enabled: true}
  dangling-tls-secret: {enabled: true}
  latest-tag: {enabled: true, severity: error}
  needs-team: {rule: required-label, params: {key: team}}
ignore:
  - {namespaces: [sand*], reason: nothing there matters}
policies: [policy]
`

const ownRule = `# METADATA
# custom:
#   kinds: [Service]
#   params: {port: 80}
package policy.plain_http

import rego.v1

findings contains {"msg": "serves plain HTTP", "path": ["spec", "ports", i]} if input.object.spec.ports[i].port == input.params.port
`

const ownConftestPolicy = `package main

warn[msg] {
	input[_].contents.kind == "Service"
	msg := "there is a Service"
}
`

func TestExportsFollowTheConfig(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{
		".crosscheck.yaml": exportedConfig, "k8s/app.yaml": exportedManifests,
		"policy/http.rego": ownRule, "policy/main.rego": ownConftestPolicy,
	})
	with := func(more ...string) []string {
		return distinctLines(append(more, "error latest-tag: Pod shop/excused", "warning needs-team: Service shop/cart", "error plain-http: Service shop/cart")...)
	}
	const policy = "warning main: there is a Service"

	export(t, dir, "conftest")
	equal(t, subjects(conftestVerdicts(t, dir, "--combine")), with(policy, "error dangling-service: Service shop/cart"))
	equal(t, subjects(conftestVerdicts(t, dir)), with(policy))

	contains(t, export(t, dir, "gatekeeper").stderr, "conftest-style policies, whose input Gatekeeper does not give: main", "--sync-secrets", "the API server enforces them")
	equal(t, subjects(gatorVerdicts(t, dir)), with("warning dangling-service: Service shop/cart"))
	if sync := read(t, dir, "gatekeeper/templates/crosscheck-sync.yaml"); strings.Contains(sync, "kind: Secret\n") {
		t.Errorf("Secrets are synced unasked:\n%s", sync)
	}
	if result := execute(t, dir, exec.Command(tool(t, "gator"), "sync", "test", "--filename", "gatekeeper", "--force-omit-gvk-manifest")); result.exit != 0 {
		t.Errorf("gator sync test: %+v", result)
	}
}

func snapshot(t *testing.T, dir string) files {
	t.Helper()
	found := files{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			found[name] = read(t, dir, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestExportsAreReproducibleAndReplaceTheLast(t *testing.T) {
	t.Parallel()
	for _, host := range []string{"conftest", "bundle", "gatekeeper"} {
		mine := files{host + "/policy/mine.rego": "package mine\n", host + "/constraints/mine.yaml": "# mine\n"}
		fresh, reused := tree(t, mine), tree(t, mine)
		export(t, reused, host, "--disable", "references", "--enable", "no-liveness-probe")
		export(t, reused, host, "--disable", "references")
		export(t, fresh, host, "--disable", "references")
		got := snapshot(t, reused)
		equal(t, got, snapshot(t, fresh))
		for name := range maps.Keys(mine) {
			equal(t, got[name], mine[name])
		}
	}
}

func TestOPALoadsTheBundle(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	export(t, dir, "bundle")
	input := map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "metadata": map[string]any{"name": "Upper"}}
	results, err := rego.New(
		rego.LoadBundle(filepath.Join(dir, "bundle", "bundle.tar.gz")), rego.Input(input), rego.Query("[result.rule | result := data.main.deny[_]]"),
	).Eval(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	equal[any](t, results[0].Expressions[0].Value, []any{"object-name"})
}
