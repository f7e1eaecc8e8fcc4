// Package native holds the few checks that Rego cannot do: those that need repeated objects, the order of keys, or CEL.
package native

import (
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// check judges those of a set's objects that are of its rule's kinds.
type check func(set *manifest.Set, objects []*manifest.Object) []manifest.Finding

// builders make a check from a rule's parameters, by the name of the rule's definition.
var builders = map[string]func(params map[string]any) (check, error){
	"duplicate-object": func(map[string]any) (check, error) { return duplicates, nil },
	"sorted-keys":      sortedKeys,
	"cel-expression":   celExpression,
}

// Checks are the enabled native rules, ready to run.
type Checks []ruleCheck

type ruleCheck struct {
	id    string
	kinds catalog.Kinds
	run   check
}

// Prepare fails when a rule's parameters are unusable.
func Prepare(rules *catalog.Catalog, workloads catalog.Workloads) (Checks, error) {
	var checks Checks
	for _, rule := range rules.Enabled() {
		build := builders[rule.Name]
		if build == nil || rule.Style != catalog.Native {
			continue
		}
		run, err := build(rule.Params)
		if err != nil {
			return nil, fmt.Errorf("rule %s: %w", rule.ID, err)
		}
		checks = append(checks, ruleCheck{id: rule.ID, kinds: workloads.Expand(rule.Kinds), run: run})
	}
	return checks, nil
}

// Judge returns the findings of every check on every set.
func (checks Checks) Judge(sets []*manifest.Set) []manifest.Finding {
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
