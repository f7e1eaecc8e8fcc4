package catalog

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// metadata is a package's METADATA block; docs/rule-contract.md describes its keys.
type metadata struct {
	Title       string
	Description string
	Custom      struct {
		settings      `yaml:",inline"`
		Category      string
		Needs, When   []string
		ParamInfo     map[string]Param `yaml:"param_info"`
		ExampleParams map[string]any   `yaml:"example_params"`
		KubeLinter    string           `yaml:"kube_linter"`
		StandsFor     string           `yaml:"stands_for"`
		Native        bool
		Sensitive     bool
		NeedsDeployer bool `yaml:"needs_deployer"`
		Checks        map[string]check
	}
}

// settings are what a named check may set differently from its rule.
type settings struct {
	Severity manifest.Severity
	Enabled  *bool
	Remedy   string
	Kinds    []string
	Params   map[string]any
}

type check struct {
	settings           `yaml:",inline"`
	Title, Description string
}

// metadataBlock returns the YAML of the METADATA comment above the package line, or "".
func metadataBlock(rego string) string {
	var block strings.Builder
	inside := false
	for line := range strings.Lines(rego) {
		text, isComment := strings.CutPrefix(line, "#")
		switch {
		case inside && isComment:
			block.WriteString(text)
		case inside || strings.HasPrefix(line, "package "):
			return block.String()
		default:
			inside = isComment && strings.TrimSpace(text) == "METADATA"
		}
	}
	return block.String()
}

func readMetadata(block string) (meta metadata, err error) {
	var root yaml.Node
	if err = yaml.Unmarshal([]byte(block), &root); err == nil {
		quoteKeys(&root)
		err = root.Decode(&meta)
	}
	if err == nil {
		// Parameters reach Rego as JSON, which has no .inf or .nan.
		_, err = json.Marshal(meta)
	}
	if err != nil {
		return meta, fmt.Errorf("METADATA: %w", err)
	}
	return meta, nil
}

// quoteKeys makes strings of keys such as 80 and true, since JSON has no other keys.
func quoteKeys(node *yaml.Node) {
	for index, child := range node.Content {
		if node.Kind == yaml.MappingNode && index%2 == 0 && child.Kind == yaml.ScalarNode && child.Tag != "!!merge" {
			child.Tag = "!!str"
		}
		quoteKeys(child)
	}
}

// define returns the rule that METADATA describes, followed by its named checks.
func define(definition *Definition, category string, meta metadata) ([]*Rule, error) {
	custom := meta.Custom
	definition.When, definition.ExampleParams = custom.When, custom.ExampleParams
	definition.KubeLinter, definition.StandsFor = custom.KubeLinter, custom.StandsFor
	definition.ParamInfo = describeParams(custom.ParamInfo, custom.Params)
	definition.HasChecks, definition.Sensitive, definition.NeedsDeployer = len(custom.Checks) > 0, custom.Sensitive, custom.NeedsDeployer
	if custom.Native && !definition.Own {
		definition.Style = Native
	}

	rule := &Rule{
		ID: definition.Name, Title: definition.Name, Category: category, Severity: manifest.Error, Enabled: true,
		Kinds: []string{AnyKind}, Needs: custom.Needs, Params: map[string]any{}, Definition: definition,
	}
	if slices.Contains(Categories, custom.Category) {
		rule.Category = custom.Category
	}
	rules := []*Rule{check{custom.settings, meta.Title, meta.Description}.apply(rule)}
	for _, id := range slices.Sorted(maps.Keys(custom.Checks)) {
		rules = append(rules, custom.Checks[id].apply(rule.Instance(id)))
	}
	for _, rule := range rules {
		if rule.Severity != manifest.Error && rule.Severity != manifest.Warning {
			return nil, fmt.Errorf("METADATA: severity is %q, but must be error or warning", rule.Severity)
		}
	}
	return rules, nil
}

func (c check) apply(rule *Rule) *Rule {
	rule.Title = cmp.Or(c.Title, rule.Title)
	rule.Description = cmp.Or(strings.TrimSpace(c.Description), rule.Description, rule.Title)
	rule.Remedy = cmp.Or(strings.TrimSpace(c.Remedy), rule.Remedy)
	rule.Severity = cmp.Or(c.Severity, rule.Severity)
	maps.Copy(rule.Params, c.Params)
	if c.Enabled != nil {
		rule.Enabled = *c.Enabled
	}
	if len(c.Kinds) > 0 {
		rule.Kinds = c.Kinds
	}
	return rule
}
