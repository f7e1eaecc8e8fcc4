package export

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/format"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/engine"
)

const (
	// oldestOPA is that of Gatekeeper 3.19, the first to read Rego v1.
	oldestOPA = "v1.3.0"

	entryImport = "import data.lib.review as gatekeeper_review"
	entryRule   = `violation contains gatekeeper_review.violation(gatekeeper_finding) if {
	gatekeeper_request := gatekeeper_review.request
	some gatekeeper_finding in findings with input as gatekeeper_request
	gatekeeper_old_faults := {gatekeeper_review.fault(gatekeeper_earlier.object, gatekeeper_old) |
		some gatekeeper_earlier in gatekeeper_review.earlier_requests
		some gatekeeper_old in findings with input as gatekeeper_earlier
	}
	not gatekeeper_review.fault(gatekeeper_request.object, gatekeeper_finding) in gatekeeper_old_faults
}`
)

// templateCode is the Rego of a ConstraintTemplate: the rule's, and of each library the part that it uses.
type templateCode struct {
	rego string
	libs []string
}

// lowersSeverity reports whether some finding may be a warning although the rule is an error.
func (c templateCode) lowersSeverity() bool {
	return slices.ContainsFunc(append([]string{c.rego}, c.libs...), func(text string) bool {
		return !strings.HasPrefix(text, "package lib.exported\n") && !strings.HasPrefix(text, "package lib.host\n") && strings.Contains(text, `"warning"`)
	})
}

var oldestCapabilities = sync.OnceValues(func() (*ast.Capabilities, error) { return ast.LoadCapabilitiesVersion(oldestOPA) })

// buildTemplateCode takes from the modules what the rule needs.
func buildTemplateCode(options Options, rule *catalog.Rule, modules map[string]*ast.Module) (templateCode, error) {
	exported, err := engine.Parse(catalog.Files{"bundles/host/exported.rego": exportedPackage(options, []*catalog.Rule{rule})})
	capabilities, capabilitiesErr := oldestCapabilities()
	if err = cmp.Or(err, capabilitiesErr); err != nil {
		return templateCode{}, err
	}
	modules = maps.Clone(modules)
	maps.Copy(modules, exported)
	reached := newRuleGraph(modules).reachedFrom(rule.Package+".findings", "lib.review")
	packages := map[string][]*ast.Module{}
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		if module := modules[name]; slices.ContainsFunc(module.Rules, func(rule *ast.Rule) bool { return reached[rule] }) {
			packages[catalog.PackageOf(module)] = append(packages[catalog.PackageOf(module)], module)
		}
	}
	var code templateCode
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		imports, body, err := usedText(packages[name], reached, capabilities)
		switch {
		case err != nil:
			return code, err
		case name == rule.Package:
			code.rego = packageText(name, append(imports, entryImport), append(body, entryRule))
		case strings.HasPrefix(name, "lib."):
			code.libs = append(code.libs, packageText(name, imports, body))
		default:
			return code, errors.New("it uses package " + name + ", and Gatekeeper takes libraries only below `lib.`")
		}
	}
	return code, nil
}

// regoOf parses the rules, the adapter and the libraries that they use. The user's own modules may replace a library, but only for their own rules.
func regoOf(options Options, rules ...*catalog.Rule) (map[string]*ast.Module, error) {
	files := catalog.Folder("bundles/gatekeeper")
	maps.Copy(files, catalog.Folder("bundles/host"))
	for _, rule := range rules {
		if !rule.Own {
			maps.Copy(files, rule.Files())
		}
	}
	modules, err := engine.Parse(files)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(rules, func(rule *catalog.Rule) bool { return rule.Own }) {
		maps.Copy(modules, options.Catalog.OwnModules)
	}
	return engine.WithLibraries(modules, options.Settings)
}

// usedText returns the reached rules of a package, and the imports that they use.
func usedText(modules []*ast.Module, reached map[*ast.Rule]bool, capabilities *ast.Capabilities) (imports, body []string, err error) {
	for _, module := range modules {
		used, mentioned := &ast.Module{Package: module.Package}, map[ast.Var]bool{}
		for _, rule := range module.Rules {
			if !reached[rule] {
				continue
			}
			used.Rules = append(used.Rules, rule)
			walkVariables(rule, func(head ast.Var, rest ast.Ref) {
				mentioned[head] = true
				if head == ast.DefaultRootDocument.Value && (len(rest) == 0 || !rest[0].Equal(ast.StringTerm("inventory"))) {
					err = errors.New("it reads `data` without an import, which Gatekeeper leaves undefined for all but data.inventory")
				}
			})
		}
		text, formatErr := format.AstWithOpts(used, format.Opts{RegoVersion: ast.RegoV1, Capabilities: capabilities})
		_, afterPackage, _ := strings.Cut(string(text), "\n")
		body, err = append(body, strings.TrimSpace(afterPackage)), cmp.Or(err, formatErr)
		for _, imported := range module.Imports {
			if !mentioned[imported.Name()] {
				continue
			}
			imports = append(imports, imported.String())
			if !strings.HasPrefix(imported.Path.String(), "data.lib.") {
				err = errors.New("it has `" + imported.String() + "`, and Gatekeeper allows imports only from data.lib")
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(imports))), body, err
}

func packageText(name string, imports, body []string) string {
	parts := []string{"package " + name}
	if len(imports) > 0 {
		parts = append(parts, strings.Join(imports, "\n"))
	}
	return strings.Join(slices.Concat(parts, body), "\n\n") + "\n"
}

// verify compiles the code as the oldest Gatekeeper would.
func (c templateCode) verify() error {
	capabilities, err := oldestCapabilities()
	if err != nil {
		return err
	}
	modules := map[string]*ast.Module{}
	for _, text := range append([]string{c.rego}, c.libs...) {
		header, _, _ := strings.Cut(text, "\n")
		name := strings.TrimPrefix(header, "package ")
		if modules[name], err = ast.ParseModuleWithOpts(name, text, ast.ParserOptions{RegoVersion: ast.RegoV1, Capabilities: capabilities}); err != nil {
			return err
		}
	}
	return engine.Compiles(modules, capabilities)
}
