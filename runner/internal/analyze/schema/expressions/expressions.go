// Package expressions compiles the CEL in admission webhooks, policies and device selectors, with the API server's own compiler.
package expressions

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/util/version"
	plugin "k8s.io/apiserver/pkg/admission/plugin/cel"
	servercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const rule = "admission-expressions"

// Checker compiles expressions as one version of Kubernetes does. It builds nothing until it meets one.
type Checker struct {
	minor     int
	base      func() *environment.EnvSet
	stateless func() plugin.Compiler
}

// NewChecker returns a checker for Kubernetes 1.minor.
func NewChecker(minor int) *Checker {
	// A server takes new expressions only if its predecessor could run them, so that it can be rolled back.
	base := sync.OnceValue(func() *environment.EnvSet {
		return environment.MustBaseEnvSet(version.MajorMinor(1, uint(max(minor-1, 0))))
	})
	return &Checker{minor, base, sync.OnceValue(func() plugin.Compiler { return plugin.NewCompiler(base()) })}
}

// Check returns a finding for each expression of a decoded, built-in object that does not compile.
func (c *Checker) Check(object *manifest.Object) []manifest.Finding {
	r := review{Checker: c, object: object.Decoded}
	switch object.Kind {
	case "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration":
		for _, webhook := range r.items(manifest.Path{"webhooks"}) {
			r.matchConditions(webhook, plugin.OptionalVariableDeclarations{HasAuthorizer: true})
		}
	case "DeviceClass", "ResourceClaim", "ResourceClaimTemplate":
		r.deviceSelectors()
	case "ValidatingAdmissionPolicy":
		r.policy(manifest.Path{"spec"})
	}
	return r.findings
}

type review struct {
	*Checker
	object   map[string]any
	findings []manifest.Finding
}

func (r *review) matchConditions(parent manifest.Path, scope plugin.OptionalVariableDeclarations) {
	for _, condition := range r.items(parent.Child("matchConditions")) {
		r.compile(r.stateless(), condition.Child("expression"), scope, cel.BoolType)
	}
}

func (r *review) policy(spec manifest.Path) {
	scope := plugin.OptionalVariableDeclarations{HasParams: spec.Child("paramKind").Lookup(r.object) != nil, HasAuthorizer: true}
	r.matchConditions(spec, scope)

	compiler := r.withVariables(r.items(spec.Child("variables")), scope)
	for _, validation := range r.items(spec.Child("validations")) {
		r.compile(compiler, validation.Child("expression"), scope, cel.BoolType)
		r.compile(compiler, validation.Child("messageExpression"), plugin.OptionalVariableDeclarations{HasParams: scope.HasParams}, cel.StringType)
	}
	for _, annotation := range r.items(spec.Child("auditAnnotations")) {
		r.compile(compiler, annotation.Child("valueExpression"), scope, cel.StringType, cel.NullType)
	}
}

// withVariables compiles each variable in turn, and returns a compiler that knows them all.
func (r *review) withVariables(variables []manifest.Path, scope plugin.OptionalVariableDeclarations) plugin.Compiler {
	if len(variables) == 0 {
		return r.stateless()
	}
	compiler, err := plugin.NewCompositedCompiler(r.base())
	if err != nil {
		panic(err) // the environment is fixed, so no input can cause this
	}
	for _, variable := range variables {
		path := variable.Child("expression")
		source := Source{Name: r.text(variable.Child("name")), Text: r.text(path), Types: []*cel.Type{cel.AnyType}}
		r.report(path, compiler.CompileAndStoreVariable(source, scope, environment.NewExpressions))
	}
	return compiler
}

func (r *review) compile(compiler plugin.Compiler, path manifest.Path, scope plugin.OptionalVariableDeclarations, types ...*cel.Type) {
	r.report(path, compiler.CompileCELExpression(Source{Text: r.text(path), Types: types}, scope, environment.NewExpressions))
}

// report leaves a blank expression to the rules that know whether one is required.
func (r *review) report(path manifest.Path, result plugin.CompilationResult) {
	if result.Error == nil || strings.TrimSpace(r.text(path)) == "" {
		return
	}
	problem := result.Error.Detail
	if failure, ok := errors.AsType[*servercel.CompilationError](result.Error.Cause); ok {
		first := failure.Issues.Errors()[0]
		problem = fmt.Sprintf("does not compile: %s, at line %d, column %d of it",
			strings.TrimSuffix(first.Message, " (in container '')"), first.Location.Line(), first.Location.Column()+1)
	}
	r.findings = append(r.findings, manifest.Finding{Rule: rule, Path: path, Message: fmt.Sprintf("%s %s", path[len(path)-3:], problem)})
}

func (r *review) items(list manifest.Path) []manifest.Path {
	paths := make([]manifest.Path, len(manifest.List(r.object, list...)))
	for index := range paths {
		paths[index] = list.Child(index)
	}
	return paths
}

func (r *review) text(path manifest.Path) string {
	return manifest.Text(r.object, path...)
}

// Source is the text of an expression, and the types that it may have. A variable also has a name.
type Source struct {
	Name, Text string
	Types      []*cel.Type
}

// GetName is for the server's compiler.
func (s Source) GetName() string { return s.Name }

// GetExpression is for the server's compiler.
func (s Source) GetExpression() string { return s.Text }

// ReturnTypes is for the server's compiler.
func (s Source) ReturnTypes() []*cel.Type { return s.Types }
