package export

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/format"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/engine"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// ownMain is where a policy of the user's in package main moves, since the adapter takes that name.
const ownMain = "own_main"

// Conftest returns a policy folder for stock conftest.
func Conftest(options Options) (*Export, error) {
	export, chosen := choose(options, func(*catalog.Rule) string { return "" })
	export.swept = "{bundles,lib,own,policy}/**/*.rego"
	files, replaced, err := ownFiles(options.Catalog.OwnModules)
	if err != nil {
		return nil, err
	}
	var contract []*catalog.Rule
	for _, rule := range chosen {
		if rule.Style == catalog.Contract {
			contract = append(contract, rule)
		}
		if !rule.Own {
			maps.Copy(files, rule.Files())
		}
	}
	maps.Copy(files, catalog.Folder("bundles/host"))
	maps.Copy(files, catalog.Folder("bundles/conftest"))
	files["bundles/host/exported.rego"] = exportedPackage(options, contract)
	files["bundles/conftest/dispatch.rego"] = dispatchPackage(options, chosen)
	maps.Copy(files, catalog.Libraries(options.Settings, slices.Collect(maps.Values(files)), replaced))
	for name, text := range files {
		export.addText(name, text)
	}
	modules, err := engine.Parse(files)
	if err == nil {
		err = engine.Compiles(modules, ast.CapabilitiesForThisVersion())
	}
	return export, err
}

// ownFiles returns the user's Rego in today's syntax, which is all that conftest reads by default, and the names of its packages.
func ownFiles(modules map[string]*ast.Module) (files catalog.Files, packages []string, err error) {
	files = catalog.Files{}
	for _, file := range slices.Sorted(maps.Keys(modules)) {
		module := modules[file].Copy()
		moveMain(module)
		text, err := format.AstWithOpts(module, format.Opts{RegoVersion: ast.RegoV1, DropRedundantDirectiveImports: true})
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", file, err)
		}
		name := path.Join("own", catalog.PackageOf(module), path.Base(file))
		for files[name] != "" {
			name = strings.TrimSuffix(name, ".rego") + "_.rego"
		}
		files[name], packages = string(text), append(packages, catalog.PackageOf(module))
	}
	return files, packages, nil
}

func moveMain(module *ast.Module) {
	main := ast.MustParseRef("data.main")
	move := func(ref ast.Ref) bool {
		if ref.HasPrefix(main) {
			ref[1] = ast.StringTerm(ownMain).SetLocation(ref[1].Location)
		}
		return false
	}
	move(module.Package.Path)
	ast.WalkRefs(module, move)
}

// dispatchPackage writes crosscheck.dispatch; bundles/conftest/dispatch.rego shows its shape.
func dispatchPackage(options Options, chosen []*catalog.Rule) string {
	input := "combined"
	if options.PerDocument {
		input = "document"
	}
	var text strings.Builder
	text.WriteString(catalog.Constants("crosscheck.dispatch", map[string]any{"policy_input": input}))
	text.WriteString("\npolicy_results contains result if some result in " + catalog.EmptyList + "\n")
	for _, rule := range chosen {
		switch {
		case rule.Style == catalog.Conftest:
			dispatchPolicy(&text, rule, options.Catalog.ConftestRules(rule))
		case len(rule.Params) == 0:
			fmt.Fprintf(&text, "\nfindings[%q] := data.%s.findings\n", rule.ID, rule.Package)
		default:
			fmt.Fprintf(&text, "\nfindings[%q] := found if found := data.%s.findings with input.params as %s\n", rule.ID, rule.Package, catalog.Literal(rule.Params))
		}
	}
	return text.String()
}

func dispatchPolicy(text *strings.Builder, policy *catalog.Rule, defined map[string]*ast.Location) {
	root := policy.Package
	if root == "main" || strings.HasPrefix(root, "main.") {
		root = ownMain + strings.TrimPrefix(root, "main")
	}
	for _, name := range slices.Sorted(maps.Keys(defined)) {
		severity := policy.Severity
		if strings.HasPrefix(name, "warn") && !policy.SeverityChosen {
			severity = manifest.Warning
		}
		_, suffix, _ := strings.Cut(name, "_")
		fmt.Fprintf(text, `
policy_results contains [%q, %q, result] if {
	count([1 | data.%s.exception[_][_] == %q]) == 0
	some result in data.%[3]s.%[5]s
}
`, policy.ID, severity, root, suffix, name)
	}
}
