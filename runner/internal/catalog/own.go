package catalog

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// conftestRule matches the names of the rules that conftest reports.
var conftestRule = regexp.MustCompile(`^(deny|violation|warn)(_[a-zA-Z0-9]+)*$`)

// AddOwn reads the user's Rego from files and folders. A rule replaces a built-in one of the same id.
func (c *Catalog) AddOwn(paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	blocks := map[string]string{}
	for _, root := range paths {
		if err := c.readOwn(root, blocks); err != nil {
			return err
		}
	}
	packages := map[string][]string{}
	for _, file := range slices.Sorted(maps.Keys(c.OwnModules)) {
		name := PackageOf(c.OwnModules[file])
		packages[name] = append(packages[name], file)
	}
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		if err := c.defineOwn(name, packages[name], blocks); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(c.All(), func(rule *Rule) bool { return rule.Own }) {
		return fmt.Errorf("%s: no package defines `findings`, `deny`, `warn` or `violation`", strings.Join(paths, ", "))
	}
	return nil
}

// readOwn parses the Rego at or below root, and notes each file's METADATA in blocks.
func (c *Catalog) readOwn(root string, blocks map[string]string) error {
	if info, err := os.Stat(root); err == nil && info.IsDir() {
		// The separator makes the walk follow a root that is a link.
		root += string(filepath.Separator)
	}
	return filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(file) != ".rego" || strings.HasSuffix(file, "_test.rego") {
			return err
		}
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
		if err != nil {
			return err
		}
		file = filepath.ToSlash(file)
		blocks[file] = metadataBlock(text)
		c.OwnModules[file], err = parseAnyVersion(file, text)
		return err
	})
}

// parseAnyVersion also reads the syntax from before OPA 1.0, in which many conftest policies are written.
func parseAnyVersion(file, text string) (*ast.Module, error) {
	module, err := ast.ParseModuleWithOpts(file, text, ast.ParserOptions{RegoVersion: ast.RegoV1, ProcessAnnotation: true})
	if err == nil {
		return module, nil
	}
	if older, olderErr := ast.ParseModuleWithOpts(file, text, ast.ParserOptions{RegoVersion: ast.RegoV0}); olderErr == nil {
		return older, nil
	}
	return nil, err
}

func (c *Catalog) defineOwn(name string, files []string, blocks map[string]string) error {
	var defined []string
	described := files[0]
	for _, file := range files {
		for _, rule := range c.OwnModules[file].Rules {
			if len(rule.Head.Args) == 0 {
				defined = append(defined, NameOf(rule))
			}
		}
		if blocks[file] != "" {
			described = file
		}
	}
	definition := &Definition{Package: name, Own: true, Folder: os.DirFS(filepath.Dir(described)), Dir: "."}
	definition.Name = strings.NewReplacer("_", "-", ".", "-").Replace(strings.TrimPrefix(name, "policy."))
	block := blocks[described]
	switch {
	case strings.HasPrefix(name, "lib."):
		return nil
	case slices.ContainsFunc(defined, conftestRule.MatchString):
		// Its METADATA follows other conventions, and its name may be any.
		definition.Style, block = Conftest, ""
		if c.rules[definition.Name] != nil || slices.Contains(Categories, definition.Name) {
			definition.Name = "policy-" + definition.Name
		}
	case !slices.Contains(defined, "findings"):
		return nil
	}
	category := "custom"
	if replaced := c.rules[definition.Name]; replaced != nil && !replaced.Own && replaced.Style != Native {
		category = replaced.Category
		delete(c.rules, replaced.ID)
	}
	rules, err := define(definition, category, block)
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
