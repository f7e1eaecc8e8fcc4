package e2e_test

import (
	"testing"
)

func TestConftestStylePolicies(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{
		".crosscheck.yaml": "disable: [security, reliability]\n",
		"k8s/a.yaml":       latestPod("a") + "---\n" + configMapNamed("b"),
		"combined/set.rego": `package main

deny contains msg if {
	msg := sprintf("%d documents in %s", [count(input), input[0].path])
}

warn_placed contains {"msg": "here", "_loc": {"file": input[1].path, "line": 9}} if input[1].contents.kind == "ConfigMap"

deny_excused contains "never seen" if true

exception contains ["excused"] if true
`,
		"single/pod.rego": "package k8s.pods\n\nviolation[{\"msg\": msg}] {\n\tinput.kind == \"Pod\"\n\tmsg := data.conftest.file.name\n}\n",
	})
	got := check(t, dir, "k8s", "--policy", "combined")
	equal(t, got.places(anyFinding), []string{"combined/set.rego:3 main", "k8s/a.yaml:9 main"})
	equal(t, []string{got.Findings[0].Message, got.Findings[1].Severity}, []string{"2 documents in k8s/a.yaml", "warning"})

	got = check(t, dir, "k8s", "--policy", "single", "--policy-input", "document")
	equal(t, got.places(isError), []string{"k8s/a.yaml:1 k8s-pods"})
	equal(t, got.Findings[0].Message, "a.yaml")

	contains(t, run(t, dir, "test", "k8s", "--policy", "single").stderr, "--policy-input document")
}

func TestBrokenPolicies(t *testing.T) {
	t.Parallel()
	const rule = "package policy.mine\n\n"
	for name, test := range map[string]struct {
		rego string
		exit int
		says string
	}{
		"syntax":    {rule + "findings contains {", 2, "policy/mine.rego:3"},
		"unsafe":    {rule + "findings contains x if true", 2, "policy/mine.rego:3"},
		"network":   {rule + `findings contains http.send({"method": "get", "url": input.url}) if true`, 2, "undefined function http.send"},
		"no rule":   {rule + "helper := 1", 2, "no package defines"},
		"bad shape": {rule + `findings contains "text" if true`, 1, "each with a string `msg`"},
		"conflict":  {rule + "x := n if some n in [1, 2]\n\nfindings contains {\"msg\": \"m\"} if x", 1, "rule mine gave no verdict"},
		"runaway": {
			rule + "findings contains {\"msg\": \"m\"} if {\n\tr := numbers.range(1, 9999)\n\tsome a in r\n\tsome b in r\n\tsome c in r\n\ta + b + c == 0\n}",
			1, "ran past the limit",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := run(t, tree(t, files{"a.yaml": configMapNamed("a"), "policy/mine.rego": test.rego}), "test", "--policy", "policy")
			equal(t, result.exit, test.exit)
			contains(t, result.stdout+result.stderr, test.says)
		})
	}
}

func TestVerify(t *testing.T) {
	t.Parallel()
	const head = "package policy.mine_test\n\nimport data.lib.quantities\n\n"
	for rego, want := range map[string][2]int{
		head + `test_size if quantities.value("1Ki") == 1024`: {0, 0},
		head + `test_size if quantities.value("1Ki") == 1000`: {1, 1},
		head + `test_with_an_unused_import if true`:           {0, 2},
		head + `no_test := quantities.value("1")`:             {2, 2},
	} {
		dir := tree(t, files{"policy/mine_test.rego": rego})
		equal(t, [2]int{run(t, dir, "verify", "policy").exit, run(t, dir, "verify", "policy", "--strict").exit}, want)
	}
}
