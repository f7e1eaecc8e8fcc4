package e2e_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// latestPod has its image, which breaks latest-tag, on line 7.
func latestPod(name string) string {
	return "apiVersion: v1\nkind: Pod\nmetadata: {name: " + name + "}\nspec:\n  containers:\n    - name: app\n      image: app:latest\n"
}

const onlyLatestTag = "disable: [security, reliability]\nenable: [latest-tag]\n"

func TestConfigMistakes(t *testing.T) {
	t.Parallel()
	for config, says := range map[string]string{
		"namespace: a\nenabel: [latest-tag]\n":                                ":2:1: unknown key `enabel`; did you mean `enable`?",
		"disable:\n  - latest-tag\n  - hostpid\n":                             ":3:5: unknown rule `hostpid`; did you mean `host-pid`?",
		"rules:\n  latest-tag:\n    severty: error\n":                         ":3:5: unknown key `severty`; did you mean `severity`?",
		"rules:\n  latest-tag:\n    params:\n      blocklst: []\n":            ":4:7: rule latest-tag has no parameter `blocklst`; did you mean `blockList`?",
		"rules:\n  team: {rule: required-label}\n":                            ":2:3: rule team needs the parameter `key`",
		"rules:\n  team: {rule: required-label, params: {key: '('}}\n":        "is not a regular expression",
		"ignore:\n  - {rules: [latest-tag]}\n":                                ":2:6: ",
		"ignore:\n  - {rules: [latest], reason: old}\n":                       ":2:14: unknown rule `latest`",
		"kubernetesVersion: 1.30\n":                                           "quote it",
		"enable: [a\n":                                                        "not valid YAML",
		"failOn: never\nfailOn: error\n":                                      ":2:1: key `failOn` is repeated",
		"rules:\n  odd: {rule: cel-expression, params: {check: 'object.'}}\n": "rule odd: ",
	} {
		result := run(t, tree(t, files{".crosscheck.yaml": config, "a.yaml": latestPod("a")}), "test")
		equal(t, []any{config, result.exit}, []any{config, 2})
		contains(t, result.stderr, says)
	}
}

func TestSeverityAndFlagsOverConfig(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{".crosscheck.yaml": onlyLatestTag + "rules: {reliability: {severity: error}}\n", "a.yaml": latestPod("a")})
	equal(t, check(t, dir).places(isError), []string{"a.yaml:7 latest-tag"})
	equal(t, check(t, dir, "--disable", "reliability").places(anyFinding), nil)
	equal(t, run(t, dir, "test").exit, 1)
	equal(t, run(t, dir, "test", "--fail-on", "never").exit, 0)

	write(t, dir, files{".crosscheck.yaml": onlyLatestTag})
	equal(t, run(t, dir, "test").exit, 0)
	equal(t, run(t, dir, "test", "--fail-on", "warning").exit, 1)
}

func TestIgnores(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{
		".git/HEAD": "",
		".crosscheck.yaml": onlyLatestTag + `ignore:
  - {rules: [reliability], kinds: [Pod], names: [debug-*], reason: throwaway}
  - {rules: [latest-tag], paths: [k8s/lab], reason: follows upstream}
  - {paths: ["**/vendor"], reason: not ours}
  - {namespaces: [gone], reason: long deleted}
`,
		"k8s/a.yaml": latestPod("a"), "k8s/debug.yaml": latestPod("debug-1"), "k8s/lab/b.yaml": latestPod("b"), "k8s/vendor/c.yaml": misspelt,
	})
	got := check(t, dir, "--enable", "unused-ignore")
	equal(t, got.places(anyFinding), []string{".crosscheck.yaml:7 unused-ignore", "k8s/a.yaml:7 latest-tag"})
	equal(t, got.Summary.Suppressed, 2)
	equal(t, check(t, filepath.Join(dir, "k8s")).places(anyFinding), []string{"a.yaml:7 latest-tag"})
}

func TestExtraWorkloadKind(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{
		".crosscheck.yaml": onlyLatestTag + "workloadKinds: [{group: example.com, kind: Worker, template: spec.pod}]\n",
		"a.yaml": `apiVersion: example.com/v1
kind: Worker
metadata: {name: a}
spec:
  pod:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: app, image: app}]}
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {selector: {app: a}, ports: [{port: 80}]}}
`,
	})
	equal(t, check(t, dir).places(anyFinding), []string{"a.yaml:7 latest-tag"})
}

func TestKubeLinterConfig(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{
		".kube-linter.yml": `checks:
  DoNotAutoAddDefaults: true
  include: [latest-tag]
  exclude: [no-such-check]
  ignorePaths: [vendor/**]
customChecks:
  - name: short-name
    template: cel-expression
    remediation: Spell it out.
    params: {Check: 'size(object.metadata.name) < 2 ? "too short" : ""'}
    scope: {objectKinds: [DeploymentLike]}
`,
		"a.yaml": latestPod("a"), "b.yaml": misspelt, "vendor/c.yaml": latestPod("c"),
	})
	got := check(t, dir)
	equal(t, got.places(anyFinding), []string{"a.yaml:1 short-name", "a.yaml:7 latest-tag", "b.yaml:5 unknown-field"})
	equal(t, got.Findings[0].Remediation, "Spell it out.")

	write(t, dir, files{".kube-linter.yml": "checks: {doNotAutoAddDefaults: true, exclude: [schema-validation]}\n"})
	equal(t, check(t, dir).places(anyFinding), nil)
}

func TestAllOfKubeLinterIsThere(t *testing.T) {
	t.Parallel()
	enabled := func(checks string) []string {
		var ids []string
		for _, rule := range decode[[]struct {
			ID      string
			Enabled bool
		}](t, run(t, tree(t, files{".kube-linter.yaml": "checks: " + checks}), "rules", "--format", "json")) {
			if rule.Enabled {
				ids = append(ids, rule.ID)
			}
		}
		return ids
	}
	// Three of its checks state refusals and are always on; two of those are among its defaults.
	none := len(enabled("{doNotAutoAddDefaults: true}"))
	equal(t, []int{len(enabled("{}")) - none + 2, len(enabled("{addAllBuiltIn: true}")) - none + 3}, []int{31, 63})

	var templates []string
	for _, rule := range builtInRules(t) {
		if rule.KubeLinter != "" && !slices.Contains(templates, rule.KubeLinter) {
			templates = append(templates, rule.KubeLinter)
		}
	}
	equal(t, len(templates), 65)
}

func TestBaseline(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{".crosscheck.yaml": onlyLatestTag + "failOn: warning\n", "a.yaml": latestPod("a")})
	equal(t, run(t, dir, "baseline").exit, 0)
	equal(t, read(t, dir, ".crosscheck-baseline.json"), read(t, repoRoot, "testdata", "formats", "baseline-1.json"))

	if err := os.Remove(filepath.Join(dir, "a.yaml")); err != nil {
		t.Fatal(err)
	}
	moved := strings.Replace(latestPod("a"), "  containers:\n", "  containers:\n    - {name: proxy, image: \"proxy:1\"}\n", 1)
	write(t, dir, files{"moved/b.yaml": "# moved\n" + moved})
	equal(t, run(t, dir, "test", "--baseline", ".crosscheck-baseline.json").exit, 0)

	write(t, dir, files{"moved/b.yaml": strings.Replace(moved, "proxy:1", "proxy", 1)})
	got := check(t, dir, "--baseline", ".crosscheck-baseline.json")
	equal(t, got.places(anyFinding), []string{"moved/b.yaml:6 latest-tag"})
	equal(t, got.Summary.Suppressed, 1)

	write(t, dir, files{"future.json": `{"version": 2}`})
	contains(t, run(t, dir, "test", "--baseline", "future.json").stderr, "format version 1")
}

// TestStoredFormatsStillOpen guards what users keep in their repositories. Its fixtures must never be edited.
func TestStoredFormatsStillOpen(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{
		".crosscheck.yaml": read(t, repoRoot, "testdata", "formats", "config-1.yaml"),
		"baseline.json":    read(t, repoRoot, "testdata", "formats", "baseline-1.json"),
		".crosscheck/crds/backups.example.com.json": read(t, repoRoot, "testdata", "formats", "crd-store-1.json"),
		"k8s/a.yaml": latestPod("a"),
		"k8s/b.yaml": "{apiVersion: example.com/v1, kind: Backup, metadata: {name: b}, spec: {mode: full}}\n",
	})
	got := check(t, dir)
	equal(t, got.places(isError), []string{"k8s/a.yaml:3 needs-team", "k8s/b.yaml:1 crd-schema"})
	equal(t, got.Summary.Suppressed, 1)
}
