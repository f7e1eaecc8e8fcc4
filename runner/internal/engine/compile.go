package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

func compileBuiltIn(settings catalog.Settings) (*interpreter, error) {
	modules, err := Parse(catalog.AllFiles(settings))
	if err != nil {
		return nil, err
	}
	compiler := ast.NewCompiler()
	return newInterpreter(compiler, true), compile(compiler, modules)
}

func compileOwn(own map[string]*ast.Module, settings catalog.Settings) (*interpreter, error) {
	modules, err := WithLibraries(own, settings)
	if err != nil {
		return nil, err
	}
	compiler, sharesIndex := offlineCompiler(), !slices.ContainsFunc(slices.Collect(maps.Values(own)), mayChangeIndex)
	return newInterpreter(compiler, sharesIndex), compile(compiler, modules)
}

// mayChangeIndex reports whether a user's module extends lib.index, or replaces a library that the index may use.
func mayChangeIndex(module *ast.Module) bool {
	name := catalog.PackageOf(module)
	return strings.HasPrefix(name, "lib.index") || len(catalog.Folder(strings.ReplaceAll(name, ".", "/"))) > 0
}

// WithLibraries adds to the user's modules the built-in libraries that they use and do not define themselves.
func WithLibraries(own map[string]*ast.Module, settings catalog.Settings) (map[string]*ast.Module, error) {
	var texts, packages []string
	for _, module := range own {
		texts = append(texts, module.String())
		packages = append(packages, catalog.PackageOf(module))
	}
	libraries, err := Parse(catalog.Libraries(settings, texts, packages))
	if err != nil {
		return nil, err
	}
	modules := maps.Clone(own)
	for name, module := range libraries {
		modules["built-in/"+name] = module
	}
	return modules, nil
}

// Compiles fails when a host with these capabilities, and no network, cannot compile the modules.
func Compiles(modules map[string]*ast.Module, capabilities *ast.Capabilities) error {
	return compile(ast.NewCompiler().WithCapabilities(offline(capabilities)), modules)
}

func offlineCompiler() *ast.Compiler {
	return ast.NewCompiler().WithCapabilities(offline(ast.CapabilitiesForThisVersion()))
}

// offline takes away the builtins that reach the network.
func offline(capabilities *ast.Capabilities) *ast.Capabilities {
	capabilities.AllowNet = []string{}
	capabilities.Builtins = slices.DeleteFunc(slices.Clone(capabilities.Builtins), func(builtin *ast.Builtin) bool {
		return builtin.Name == ast.HTTPSend.Name || builtin.Name == ast.NetLookupIPAddr.Name
	})
	return capabilities
}

// Parse takes only Rego v1, on all cores. catalog.ParseOwn reads the Rego of users.
func Parse(files catalog.Files) (map[string]*ast.Module, error) {
	names := slices.Collect(maps.Keys(files))
	parsed, failures := make([]*ast.Module, len(names)), make([]error, len(names))
	options := ast.ParserOptions{RegoVersion: ast.RegoV1, Capabilities: ast.CapabilitiesForThisVersion()}
	parallel.Times(len(names), func(index int) {
		parsed[index], failures[index] = ast.ParseModuleWithOpts(names[index], files[names[index]], options)
	})
	modules := make(map[string]*ast.Module, len(names))
	for index, name := range names {
		modules[name] = parsed[index]
	}
	return modules, errors.Join(failures...)
}

func compile(compiler *ast.Compiler, modules map[string]*ast.Module) error {
	if compiler.Compile(modules); compiler.Failed() {
		return fmt.Errorf("the rules do not compile: %w", compiler.Errors)
	}
	return nil
}
