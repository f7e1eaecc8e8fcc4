package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
)

// toggle turns a rule or category on or off.
type toggle struct {
	name string
	on   bool

	// place adds to an error where the toggle is written.
	place func(error) error
}

// Apply sets up the rules as kube-linter's file, our own, and then the flags say.
func (c *Config) Apply(rules *catalog.Catalog, enable, disable []string) error {
	if c.kubeLinter != nil {
		if err := c.applyKubeLinter(rules); err != nil {
			return err
		}
	}
	if c.own != nil {
		if err := c.applyOwn(rules); err != nil {
			return err
		}
	}
	flag := func(name string) func(int, error) error {
		return func(_ int, err error) error { return fmt.Errorf("%s: %w", name, err) }
	}
	return applyToggles(rules, slices.Concat(toggles(enable, true, flag("--enable")), toggles(disable, false, flag("--disable"))))
}

func (c *Config) applyOwn(rules *catalog.Catalog) error {
	list := func(key string) func(int, error) error {
		return func(index int, err error) error { return c.own.at(err, key, index) }
	}
	pending := slices.Concat(toggles(c.Enable, true, list("enable")), toggles(c.Disable, false, list("disable")))
	names := slices.Sorted(maps.Keys(c.Rules))
	for _, name := range names {
		if err := c.instantiate(rules, name); err != nil {
			return err
		}
	}
	slices.SortStableFunc(names, categoriesFirst)
	for _, name := range names {
		if err := c.configure(rules, name); err != nil {
			return err
		}
		// A rule that is given parameters is turned on, unless the config also turns it off.
		settings := c.Rules[name]
		isWanted := rules.Rule(name) != nil && len(settings.Params) > 0 && !slices.Contains(c.Disable, name)
		if settings.Enabled != nil || settings.Rule != "" || isWanted {
			on := settings.Enabled == nil || *settings.Enabled
			pending = append(pending, toggle{name, on, func(err error) error { return c.own.at(err, "rules", name) }})
		}
	}
	return cmp.Or(applyToggles(rules, pending), c.checkIgnores(rules))
}

func (c *Config) instantiate(rules *catalog.Catalog, name string) error {
	base := c.Rules[name].Rule
	if base == "" {
		return nil
	}
	if rules.Rule(base) == nil {
		_, err := rules.Select(base)
		return c.own.at(cmp.Or(err, errors.New("an instance is of one rule, not of a category")), "rules", name, "rule")
	}
	return c.own.at(rules.Add(rules.Rule(base).Instance(name)), "rules", name)
}

func (c *Config) configure(rules *catalog.Catalog, name string) error {
	settings := c.Rules[name]
	selected, err := rules.Select(name)
	if err != nil {
		return c.own.at(err, "rules", name)
	}
	for _, param := range slices.Sorted(maps.Keys(settings.Params)) {
		if err := setParam(selected, name, param, settings.Params[param]); err != nil {
			return c.own.at(err, "rules", name, "params", param)
		}
	}
	for _, rule := range selected {
		if settings.Severity != "" {
			rule.Severity, rule.SeverityChosen = settings.Severity, true
		}
		if len(settings.Kinds) > 0 {
			rule.Kinds = settings.Kinds
		}
		rule.Description = cmp.Or(settings.Description, rule.Description)
		rule.SetRemedy(settings.Remedy)
	}
	return nil
}

// setParam gives a value to a rule's parameter, or to those of a category's rules that have it.
func setParam(selected []*catalog.Rule, name, param string, value any) error {
	if slices.Contains(catalog.Categories, name) {
		selected = slices.DeleteFunc(slices.Clone(selected), func(rule *catalog.Rule) bool { return !slices.Contains(rule.ParamNames(), param) })
		if len(selected) == 0 {
			return fmt.Errorf("no rule of the category %s has a parameter `%s`", name, param)
		}
	}
	for _, rule := range selected {
		if err := rule.SetParam(param, value); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) checkIgnores(rules *catalog.Catalog) error {
	for index, ignore := range c.Ignore {
		for position, name := range ignore.Rules {
			if _, err := rules.Select(name); err != nil && !strings.ContainsAny(name, "*?[{") {
				return c.own.at(err, "ignore", index, "rules", position)
			}
		}
		globs := slices.Concat(ignore.Rules, ignore.Paths, ignore.Kinds, ignore.Namespaces, ignore.Names)
		if len(globs) == 0 {
			// It would match everything.
			return fmt.Errorf("%s: %w", ignore.Location, errEmptyIgnore)
		}
		for _, glob := range globs {
			if !doublestar.ValidatePattern(glob) {
				return fmt.Errorf("%s: `%s` is not a valid glob", ignore.Location, glob)
			}
		}
	}
	return nil
}

func toggles(names []string, on bool, place func(index int, err error) error) []toggle {
	list := make([]toggle, len(names))
	for index, name := range names {
		list[index] = toggle{name, on, func(err error) error { return place(index, err) }}
	}
	return list
}

func categoriesFirst(a, b string) int {
	return trueFirst(slices.Contains(catalog.Categories, a), slices.Contains(catalog.Categories, b))
}

func trueFirst(a, b bool) int {
	rank := map[bool]int{true: 0, false: 1}
	return rank[a] - rank[b]
}

// applyToggles lets a rule's own toggle beat its category's, and "off" beat "on".
func applyToggles(rules *catalog.Catalog, list []toggle) error {
	slices.SortStableFunc(list, func(a, b toggle) int { return cmp.Or(categoriesFirst(a.name, b.name), trueFirst(a.on, b.on)) })
	for _, toggle := range list {
		if err := rules.Switch(toggle.name, toggle.on); err != nil {
			return toggle.place(err)
		}
	}
	return nil
}
