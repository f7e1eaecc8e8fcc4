// Package native holds the few checks that Rego cannot do: those that need repeated objects, the order of keys, CEL, PromQL or X.509.
package native

import (
	"context"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// check judges those of a set's objects that are of its rule's kinds.
type check func(set *manifest.Set, objects []*manifest.Object) []manifest.Finding

// builders make a check from a rule's parameters, by the name of the rule's definition.
var builders = map[string]func(params map[string]any) (check, error){
	"duplicate-object":      func(map[string]any) (check, error) { return duplicates, nil },
	"conflicting-owners":    func(map[string]any) (check, error) { return conflicts, nil },
	"prometheus-rule":       func(map[string]any) (check, error) { return prometheusRules, nil },
	"signing-request-pem":   func(map[string]any) (check, error) { return certificateRequests, nil },
	"superuser-certificate": func(map[string]any) (check, error) { return superuserRequests, nil },
	"sorted-keys":           sortedKeys,
	"cel-expression":        celExpression,
}

// Analyzer runs them.
var Analyzer = &analyze.Analyzer{
	Rules:    func(rule *catalog.Rule) bool { return rule.Style == catalog.Native && builders[rule.Name] != nil },
	Requires: []*analyze.Analyzer{schema.Analyzer},
	Prepare:  prepare,
}

type ruleCheck struct {
	id    string
	kinds catalog.Kinds
	run   check
}

func prepare(setup analyze.Setup, rules []*catalog.Rule) (analyze.Run, error) {
	var checks []ruleCheck
	for _, rule := range rules {
		run, err := builders[rule.Name](rule.Params)
		if err != nil {
			return nil, fmt.Errorf("rule %s: %w", rule.ID, err)
		}
		checks = append(checks, ruleCheck{id: rule.ID, kinds: setup.Settings.Workloads.Expand(rule.Kinds), run: run})
	}
	return func(_ context.Context, sets []*manifest.Set) (analyze.Result, error) {
		return analyze.Result{Findings: judge(checks, sets)}, nil
	}, nil
}

func judge(checks []ruleCheck, sets []*manifest.Set) []manifest.Finding {
	return slices.Concat(parallel.Map(sets, func(set *manifest.Set) []manifest.Finding {
		var findings []manifest.Finding
		for _, check := range checks {
			objects := slices.DeleteFunc(slices.Clone(set.Objects), func(object *manifest.Object) bool { return !check.kinds.Include(object.GroupKind()) })
			for _, finding := range check.run(set, objects) {
				finding.Rule, finding.Sets = check.id, []string{set.Name}
				findings = append(findings, finding)
			}
		}
		return findings
	})...)
}
