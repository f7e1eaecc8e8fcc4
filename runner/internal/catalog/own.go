package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// conftestRule matches the names of the rules that conftest reports.
var conftestRule = regexp.MustCompile(`^(deny|violation|warn)(_[a-zA-Z0-9]+)*$`)

// AddOwn reads the user's Rego from files and folders. A rule replaces a built-in one of the same id.
func (c *Catalog) AddOwn(tree *source.Tree, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	sources, err := ReadOwn(tree, paths)
	if err != nil {
		return err
	}
	maps.DeleteFunc(sources, func(file, _ string) bool { return strings.HasSuffix(file, "_test.rego") })
	if c.OwnModules, err = ParseOwn(sources); err != nil {
		return err
	}
	packages := map[string][]string{}
	for _, file := range slices.Sorted(maps.Keys(c.OwnModules)) {
		name := PackageOf(c.OwnModules[file])
		packages[name] = append(packages[name], file)
	}
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		if err := c.defineOwn(tree, name, packages[name], sources); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(c.All(), func(rule *Rule) bool { return rule.Own }) {
		return fmt.Errorf("%s: no package defines `findings`, `deny`, `warn` or `violation`", strings.Join(paths, ", "))
	}
	return nil
}

func (c *Catalog) defineOwn(tree *source.Tree, name string, files []string, sources Files) error {
	var defined []string
	described := files[0]
	for _, file := range files {
		for _, rule := range c.OwnModules[file].Rules {
			if len(rule.Head.Args) == 0 {
				defined = append(defined, NameOf(rule))
			}
		}
		if metadataBlock(sources[file]) != "" {
			described = file
		}
	}
	definition := &Definition{Package: name, Own: true, Folder: tree.Sub(filepath.Dir(described)), Dir: "."}
	definition.Name = strings.NewReplacer("_", "-", ".", "-").Replace(strings.TrimPrefix(name, "policy."))
	block := metadataBlock(sources[described])
	switch {
	case strings.HasPrefix(name, "lib."):
		return nil
	case slices.ContainsFunc(defined, conftestRule.MatchString):
		// A conftest policy was not written for our METADATA keys, nor named to avoid our rules.
		definition.Style, block = Conftest, ""
		if c.isTaken(definition.Name) {
			definition.Name = "policy-" + definition.Name
		}
	case !slices.Contains(defined, "findings"):
		return nil
	}
	category := "custom"
	if replaced := c.rules[definition.Name]; replaced != nil && !replaced.Own && replaced.Style != Native {
		category = replaced.Category
		maps.DeleteFunc(c.rules, func(_ string, rule *Rule) bool { return rule.Definition == replaced.Definition })
	}
	var rules []*Rule
	meta, err := readMetadata(block)
	if err == nil {
		rules, err = define(definition, category, meta)
	}
	for _, rule := range rules {
		rule.Remedy = cmp.Or(rule.Remedy, "See "+described+".")
		err = cmp.Or(err, c.Add(rule))
	}
	if err != nil {
		return fmt.Errorf("%s:%d: %w", described, c.OwnModules[described].Package.Location.Row, err)
	}
	return nil
}

// ConftestRules maps each `deny`, `warn` and `violation` rule of a policy to where it is first defined.
func (c *Catalog) ConftestRules(policy *Rule) map[string]*ast.Location {
	places := map[string]*ast.Location{}
	for _, file := range slices.Sorted(maps.Keys(c.OwnModules)) {
		module := c.OwnModules[file]
		for _, rule := range module.Rules {
			name := NameOf(rule)
			if PackageOf(module) == policy.Package && conftestRule.MatchString(name) && len(rule.Head.Args) == 0 && places[name] == nil {
				places[name] = rule.Location
			}
		}
	}
	return places
}

// PackageOf returns a module's package, such as "lib.index".
func PackageOf(module *ast.Module) string {
	return strings.TrimPrefix(module.Package.Path.String(), "data.")
}

// NameOf returns the name under which a Rego rule is found in its package.
func NameOf(rule *ast.Rule) string {
	return rule.Head.Ref()[0].String()
}
