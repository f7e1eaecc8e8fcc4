package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/reach"
)

// program is compiled Rego.
type program struct {
	compiler *ast.Compiler

	// reads is known for the built-in rules alone, so the results of the user's are never kept beyond an object.
	reads map[ruleName]*reads
}

// lintStages look for faults that `make lint` has ruled out for the built-in rules, or serve features that those do not use.
var lintStages = []ast.StageID{
	ast.StageCheckUnusedImports, ast.StageCheckKeywordOverrides, ast.StageCheckDuplicateImports, ast.StageCheckVoidCalls,
	ast.StageCheckRuleConflicts, ast.StageCheckSafetyRuleHeads, ast.StageCheckRecursion, ast.StageCheckTypes,
	ast.StageCheckUnsafeBuiltins, ast.StageCheckDeprecatedBuiltins, ast.StageBuildRequiredCapabilities,
	ast.StageParseMetadataBlocks, ast.StageSetAnnotationSet, ast.StageRewriteRegoMetadataCalls, ast.StageRewriteTemplateStrings, ast.StageRewritePrintCalls,
}

// compileBuiltIn returns a program for each list of entries, which are rules or packages among files.
// A program holds only what its entries can reach. OPA compiles on one core, so two programs take half the time of one.
func compileBuiltIn(files catalog.Files, settings catalog.Settings, entries ...[]string) ([]*program, error) {
	maps.Copy(files, catalog.Libraries(settings, slices.Collect(maps.Values(files)), nil))
	modules, err := Parse(files)
	if err != nil {
		return nil, err
	}
	graph := reach.NewGraph(modules)
	programs, failures := make([]*program, len(entries)), make([]error, len(entries))
	parallel.Times(len(entries), func(index int) {
		reached, pruned := graph.From(entries[index]...), map[string]*ast.Module{}
		for name, module := range modules {
			kept := *module
			kept.Rules, kept.Comments = slices.DeleteFunc(slices.Clone(module.Rules), func(rule *ast.Rule) bool { return !reached[rule] }), nil
			if len(kept.Rules) > 0 {
				pruned[name] = &kept
			}
		}
		if programs[index], failures[index] = compile(ast.NewCompiler().WithSkipStages(lintStages...), pruned); failures[index] == nil {
			programs[index].reads = readsByName(programs[index].compiler)
		}
	})
	return programs, errors.Join(failures...)
}

func compileOwn(own map[string]*ast.Module, settings catalog.Settings) (*program, error) {
	modules, err := WithLibraries(own, settings)
	if err != nil {
		return nil, err
	}
	return compile(offlineCompiler(), modules)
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
	_, err := compile(ast.NewCompiler().WithCapabilities(offline(capabilities)), modules)
	return err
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

// Parse parses built-in Rego.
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

func compile(compiler *ast.Compiler, modules map[string]*ast.Module) (*program, error) {
	compiler.WithStageAfterID(ast.StageBuildComprehensionIndices, ast.CompilerStageDefinition{
		Name: "PinIndex", MetricName: "compile_stage_pin_index", Stage: pinIndex,
	})
	if compiler.Compile(modules); compiler.Failed() {
		return nil, fmt.Errorf("the rules do not compile: %w", compiler.Errors)
	}
	return &program{compiler: compiler}, nil
}

var (
	indexRoot  = ast.MustParseRef("data.lib.index")
	pinnedTerm = ast.StringTerm("pinned")
)

// pinIndex points every read of data.lib.index.NAME at data.pinned.index.NAME, which the
// scope works out once per set. Otherwise each object would rebuild the index.
func pinIndex(compiler *ast.Compiler) *ast.Error {
	for _, module := range compiler.Modules {
		for _, rule := range module.Rules {
			ast.WalkRefs(rule, func(ref ast.Ref) bool {
				if len(ref) > len(indexRoot) && ref.HasPrefix(indexRoot) && compiler.GetArity(ref[:len(indexRoot)+1]) <= 0 {
					ref[1] = pinnedTerm
				}
				return false
			})
		}
	}
	return nil
}
