package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/suggest"
)

// Catalog is a set of rules by id.
type Catalog struct {
	rules map[string]*Rule

	// KubeLinterTemplates holds the rule behind each of kube-linter's templates, by the template's key.
	KubeLinterTemplates map[string]*Rule

	// OwnModules holds the user's Rego, rules and libraries alike, by file name.
	OwnModules map[string]*ast.Module
}

// Add puts a rule under an id that is not yet taken.
func (c *Catalog) Add(rule *Rule) error {
	if c.isTaken(rule.ID) {
		return fmt.Errorf("the name `%s` is already that of a rule or category", rule.ID)
	}
	c.rules[rule.ID] = rule
	return nil
}

func (c *Catalog) isTaken(name string) bool {
	return c.rules[name] != nil || slices.Contains(Categories, name)
}

// Replace puts a rule in place of the one with its id.
func (c *Catalog) Replace(rule *Rule) {
	c.rules[rule.ID] = rule
}

// Rule returns the rule with this id, or nil.
func (c *Catalog) Rule(id string) *Rule {
	return c.rules[id]
}

// All lists the rules by category, then id.
func (c *Catalog) All() []*Rule {
	return slices.SortedFunc(maps.Values(c.rules), func(a, b *Rule) int {
		if a.Category == b.Category {
			return cmp.Compare(a.ID, b.ID)
		}
		return slices.Index(Categories, a.Category) - slices.Index(Categories, b.Category)
	})
}

// Enabled lists the rules that are on, in the order of All.
func (c *Catalog) Enabled() []*Rule {
	return slices.DeleteFunc(c.All(), func(rule *Rule) bool { return !rule.Enabled })
}

// Names lists everything that Select accepts.
func (c *Catalog) Names() []string {
	return slices.Concat(Categories, slices.Sorted(maps.Keys(c.rules)))
}

// Select returns the rule with this id, or the rules of this category.
func (c *Catalog) Select(name string) ([]*Rule, error) {
	if rule := c.rules[name]; rule != nil {
		return []*Rule{rule}, nil
	}
	if !slices.Contains(Categories, name) {
		return nil, fmt.Errorf("unknown rule `%s`%s", name, cmp.Or(suggest.DidYouMean(name, c.Names()), "; `runner rules` lists them"))
	}
	return slices.DeleteFunc(c.All(), func(rule *Rule) bool { return rule.Category != name }), nil
}

// NamesOf lists the names by which an ignore can mean the rule.
func (c *Catalog) NamesOf(rule *Rule) []string {
	names := []string{rule.ID, rule.Category}
	for _, other := range c.rules {
		if other.StandsFor == rule.Category && other != rule {
			names = append(names, other.ID)
		}
	}
	slices.Sort(names[2:])
	return names
}

// Switch turns a rule or a category on or off. A category is turned on without its templates.
func (c *Catalog) Switch(name string, on bool) error {
	selected, err := c.Select(name)
	if err != nil {
		return err
	}
	for _, rule := range selected {
		switch {
		case rule.ID == name && rule.StandsFor != "" && !on:
			err = c.Switch(rule.StandsFor, false)
		case rule.ID == name && on && rule.CheckRequiredParams() != nil:
			return fmt.Errorf("%w; set it under `rules` in the config", rule.CheckRequiredParams())
		case rule.ID != name && on && rule.isTemplate():
			continue
		}
		rule.Enabled = on
	}
	return err
}
