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

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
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
