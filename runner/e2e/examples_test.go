package e2e_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
)

// withoutExamples are the rules whose findings no single file of manifests can show.
var withoutExamples = []string{
	"application-set", "argo-source", "client-side-apply", "conflicting-owners", "early-hook", "evaluation-error", "flux-decryption", "flux-substitution",
	"helm-render", "helm-values", "helmfile-render", "kustomize-build", "missing-namespace", "missing-path", "missing-version", "never-applied", "not-seen",
	"pruned-data", "required-relation", "resource-set", "schema-validation", "server-side-apply", "unknown-hook", "unmatched-patch", "unused-value",
}

func builtInRules(t *testing.T) []*catalog.Rule {
	t.Helper()
	rules, err := catalog.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	return rules.All()
}

// enabling returns a config that turns the rules on, with the parameters that their examples assume.
func enabling(t *testing.T, rules ...*catalog.Rule) map[string]any {
	t.Helper()
	settings := map[string]any{}
	for _, rule := range rules {
		entry := map[string]any{"enabled": true}
		if rule.Base == "" && len(rule.ExampleParams) > 0 {
			entry["params"] = rule.ExampleParams
		}
		settings[rule.ID] = entry
	}
	return map[string]any{"rules": settings}
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// TestExamples checks all examples in one run, each as a set of its own.
func TestExamples(t *testing.T) {
	t.Parallel()
	rules := slices.DeleteFunc(builtInRules(t), func(rule *catalog.Rule) bool { return slices.Contains(withoutExamples, rule.ID) || rule.NeedsBase() })
	contents, config := files{}, enabling(t, rules...)
	var sets []any
	for _, rule := range rules {
		for _, verdict := range []string{"bad", "good"} {
			name := rule.ID + "/" + verdict + ".yaml"
			contents[name], sets = rule.Example(verdict), append(sets, map[string]any{"name": name, "paths": []string{name}})
		}
	}
	config["sets"] = sets
	contents[".crosscheck.yaml"] = asJSON(t, config)
	byFile := map[string][]finding{}
	for _, found := range check(t, tree(t, contents)).Findings {
		byFile[found.Location.File] = append(byFile[found.Location.File], found)
	}
	for _, rule := range rules {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			bad, good := byFile[rule.ID+"/bad.yaml"], byFile[rule.ID+"/good.yaml"]
			// A CRD serves every set of a run, so these examples would change each other.
			if rule.Category == "schema" {
				dir := tree(t, files{"bad.yaml": rule.Example("bad"), "good.yaml": rule.Example("good")})
				bad, good = check(t, dir, "bad.yaml", "--enable", rule.ID).Findings, check(t, dir, "good.yaml", "--enable", rule.ID).Findings
			}
			if !slices.ContainsFunc(bad, ofRule(rule.ID)) {
				t.Errorf("the bad example raises no finding of the rule: %+v", bad)
			}
			if index := slices.IndexFunc(good, ofRule(rule.ID)); index >= 0 {
				t.Errorf("the good example raises: %s", good[index].Message)
			}
			for _, other := range slices.Concat(bad, good) {
				if isError(other) && other.Rule != rule.ID && other.Rule != "missing-crd" && (other.Category != "references" || rule.Category == "references") {
					t.Errorf("%s raises an error of %s: %s", other.Location.File, other.Rule, other.Message)
				}
			}
		})
	}
}

func TestEveryRuleIsDescribed(t *testing.T) {
	t.Parallel()
	for _, rule := range builtInRules(t) {
		if rule.Title == rule.ID || rule.Description == rule.Title || rule.Remedy == "" {
			t.Errorf("%s lacks a title, description or remedy", rule.ID)
		}
		for name, param := range rule.ParamInfo {
			if param.Doc == "" || param.Type == "" {
				t.Errorf("parameter %s of %s lacks its doc or type", name, rule.ID)
			}
		}
	}
}
