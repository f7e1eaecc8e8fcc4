package engine

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/tester"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// testLimit is how long one Rego test may take.
const testLimit = time.Minute

// Suite is Rego with its tests, and the built-in libraries that it uses.
type Suite struct {
	modules map[string]*ast.Module
}

// NewSuite fails when the Rego does not compile. In strict mode unused imports, variables and arguments count as faults.
func NewSuite(tree *source.Tree, paths []string, settings catalog.Settings, strict bool) (*Suite, error) {
	sources, err := catalog.ReadOwn(tree, paths)
	if err != nil {
		return nil, err
	}
	own, err := catalog.ParseOwn(sources)
	if err != nil {
		return nil, err
	}
	modules, err := WithLibraries(own, settings)
	if err != nil {
		return nil, err
	}
	return &Suite{modules: modules}, compile(offlineCompiler().WithStrict(strict), modules)
}

// Run runs the `test_` rules, and writes their results as `opa test` does.
func (s *Suite) Run(ctx context.Context, out io.Writer) (passed bool, err error) {
	compiler := offlineCompiler().WithEnablePrintStatements(true).WithRewriteTestRules(true)
	results, err := tester.NewRunner().SetCompiler(compiler).SetModules(s.modules).SetTimeout(testLimit).CapturePrintOutput(true).RunTests(ctx, nil)
	if err != nil {
		return false, err
	}
	var finished []*tester.Result
	passed = true
	for result := range results {
		finished, passed = append(finished, result), passed && !result.Fail && result.Error == nil
	}
	if len(finished) == 0 {
		return false, errors.New("no test found: a test is a rule whose name starts with `test_`")
	}
	// The reporter wants a channel, and the first one was drained to see whether all passed.
	replay := make(chan *tester.Result, len(finished))
	for _, result := range finished {
		replay <- result
	}
	close(replay)
	return passed, tester.PrettyReporter{Output: out}.Report(replay)
}
