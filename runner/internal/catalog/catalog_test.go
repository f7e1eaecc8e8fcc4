package catalog_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

func builtIn(t *testing.T) *catalog.Catalog {
	t.Helper()
	rules, err := catalog.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestOwnRules(t *testing.T) {
	const findings = "\nfindings contains {\"msg\": \"no\"} if input.object.bad\n"
	withCustom := func(custom string) string {
		return "# METADATA\n# custom: " + custom + "\npackage policy.mine" + findings
	}
	for name, test := range map[string]struct{ rego, want string }{
		"no METADATA":            {"package policy.my_rule" + findings, "my-rule custom error {}"},
		"settings":               {withCustom("{category: security, severity: warning, params: {most: 3}}"), `mine security warning {"most":3}`},
		"a number as a key":      {withCustom("{params: {ports: {80: http}}}"), `mine custom error {"ports":{"80":"http"}}`},
		"a merged map":           {withCustom("{params: {a: &a {x: 1}, b: {<<: *a}}}"), `mine custom error {"a":{"x":1},"b":{"x":1}}`},
		"in a built-in's place":  {"package policy.latest_tag" + findings, "latest-tag reliability error {}"},
		"conftest, in old Rego":  {"package security\ndeny[msg] { msg := \"no\" }", "policy-security custom error {}"},
		"a number JSON lacks":    {withCustom("{params: {most: .inf}}"), "own/a.rego:3: METADATA: json: unsupported value: +Inf"},
		"an unknown severity":    {withCustom("{severity: fatal}"), `own/a.rego:3: METADATA: severity is "fatal", but must be error or warning`},
		"nothing but a library":  {"package lib.mine" + findings, "own: no package defines `findings`, `deny`, `warn` or `violation`"},
		"the name of a category": {"package policy.security" + findings, "own/a.rego:1: the name `security` is already that of a rule or category"},
	} {
		t.Run(name, func(t *testing.T) {
			rules := builtIn(t)
			var got string
			if err := rules.AddOwn(source.New(fstest.MapFS{"own/a.rego": {Data: []byte(test.rego)}}, "/"), []string{"own"}); err != nil {
				got = err.Error()
			}
			for _, rule := range rules.All() {
				if rule.Own {
					got += fmt.Sprintf("%s %s %s %s", rule.ID, rule.Category, rule.Severity, catalog.Literal(rule.Params))
				}
			}
			if got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestSetParam(t *testing.T) {
	rules := builtIn(t)
	for _, test := range []struct {
		rule, param string
		value       any
		want        string
	}{
		{"ssh-port", "PORT", 2222.0, `{"port":2222,"protocol":"TCP"}`},
		{"ssh-port", "protocol", "!UDP", `{"port":22,"protocol":"!UDP"}`},
		{"ssh-port", "port", "22", "parameter `port` must be of type integer, not string"},
		{"ssh-port", "prot", 22, "rule ssh-port has no parameter `prot`; did you mean `port`?"},
		{"latest-tag", "blockList", []any{"("}, "parameter `blockList` is not a regular expression"},
		{"required-label", "level", "all", "parameter `level` is `all`, but must be one of either, object, pod, both"},
	} {
		rule := rules.Rule(test.rule).Clone()
		err := rule.SetParam(test.param, test.value)
		got := catalog.Literal(rule.Params)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%s %s: got %s, want %s", test.rule, test.param, got, test.want)
		}
	}
}

func TestExpand(t *testing.T) {
	workloads := catalog.Workloads{{Group: "apps", Kind: "Deployment"}: nil, {Kind: "Pod"}: nil}
	for names, want := range map[string]string{
		"Workload Pod":     "[Deployment.apps Pod]",
		"Ingress":          "[Ingress.extensions Ingress.networking.k8s.io]",
		"Widget":           "[Widget.*]",
		"example.com/Node": "[Node.example.com]",
	} {
		if got := fmt.Sprint(workloads.Expand(strings.Fields(names))); got != want {
			t.Errorf("%s: got %s, want %s", names, got, want)
		}
	}
}
