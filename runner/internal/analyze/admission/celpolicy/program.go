package celpolicy

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	plugin "k8s.io/apiserver/pkg/admission/plugin/cel"
	budgets "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema/expressions"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Compiler compiles each policy once, however many sets hold it. Its zero value is ready for concurrent use.
type Compiler struct {
	programs sync.Map
}

// Program is the CEL of one policy.
type Program struct {
	spec admissionv1.ValidatingAdmissionPolicySpec
	// Words are those of its conditions, variables and validations.
	Words cluster.Words
	// NeedsUser is the place in the spec of the first expression that depends on who makes the request, or nil.
	NeedsUser manifest.Path

	conditions, validations, messages, annotations plugin.ConditionEvaluator
	conditionNeedsUser                             bool
}

// Compile fails when an expression does not compile.
func (c *Compiler) Compile(spec admissionv1.ValidatingAdmissionPolicySpec) (*Program, error) {
	once, _ := c.programs.LoadOrStore(catalog.Literal(spec), sync.OnceValues(func() (*Program, error) { return compile(spec) }))
	return once.(func() (*Program, error))()
}

func compile(spec admissionv1.ValidatingAdmissionPolicySpec) (*Program, error) {
	compiler, err := plugin.NewCompositedCompiler(environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()))
	if err != nil {
		return nil, err
	}
	program, scope := &Program{spec: spec}, plugin.OptionalVariableDeclarations{HasParams: spec.ParamKind != nil, HasAuthorizer: true}
	var code []string
	var failures []error
	// ofUser has the words that stand for the requesting user, among them the variables that read one.
	ofUser := []string{"userInfo", "authorizer"}
	needsUser := func(text string) bool {
		words := cluster.WordsOf(text)
		return slices.ContainsFunc(ofUser, func(word string) bool { return words[word] })
	}
	for _, variable := range spec.Variables {
		source := expressions.Source{Name: variable.Name, Text: variable.Expression, Types: []*cel.Type{cel.AnyType, cel.DynType}}
		if result := compiler.CompileAndStoreVariable(source, scope, environment.StoredExpressions); result.Error != nil {
			failures = append(failures, result.Error)
		}
		if code = append(code, variable.Expression); needsUser(variable.Expression) {
			ofUser = append(ofUser, variable.Name)
		}
	}
	// A nil in one of these lists is passed over.
	var conditions, annotations []plugin.ExpressionAccessor
	validations, messages := make([]plugin.ExpressionAccessor, len(spec.Validations)), make([]plugin.ExpressionAccessor, len(spec.Validations))
	for i, condition := range spec.MatchConditions {
		code, conditions = append(code, condition.Expression), append(conditions, typed(condition.Expression, cel.BoolType))
		if program.NeedsUser == nil && needsUser(condition.Expression) {
			program.NeedsUser, program.conditionNeedsUser = manifest.Path{"matchConditions", i, "expression"}, true
		}
	}
	for i, validation := range spec.Validations {
		if !needsUser(validation.Expression) {
			code, validations[i] = append(code, validation.Expression), typed(validation.Expression, cel.BoolType)
		} else if program.NeedsUser == nil {
			program.NeedsUser = manifest.Path{"validations", i, "expression"}
		}
		if validation.MessageExpression != "" {
			messages[i] = typed(validation.MessageExpression, cel.StringType)
		}
	}
	for _, annotation := range spec.AuditAnnotations {
		if annotations = append(annotations, nil); !needsUser(annotation.ValueExpression) {
			code, annotations[len(annotations)-1] = append(code, annotation.ValueExpression), typed(annotation.ValueExpression, cel.StringType, cel.NullType)
		}
	}
	all := func(list []plugin.ExpressionAccessor) plugin.ConditionEvaluator {
		evaluator := compiler.CompileCondition(list, scope, environment.StoredExpressions)
		failures = append(failures, evaluator.CompilationErrors()...)
		return evaluator
	}
	program.conditions, program.validations, program.messages, program.annotations = all(conditions), all(validations), all(messages), all(annotations)
	program.Words = cluster.WordsOf(code...)
	return program, errors.Join(failures...)
}

func typed(text string, types ...*cel.Type) plugin.ExpressionAccessor {
	return expressions.Source{Text: text, Types: types}
}

// Failure is a reason why a policy does not admit an object.
type Failure struct {
	Message string
	// At is the expression's place in the policy's spec, and Field the part of the object that it reads.
	At, Field manifest.Path
	// Denies says that it refuses the object whatever the binding's actions.
	Denies bool
	Doubts []string
}

// Input is what a policy is evaluated on.
type Input struct {
	Request *cluster.Request
	// Version is the one in which it gets the object.
	Version string
	// Params may be nil.
	Params runtime.Object
}

var refuseAll = authorizer.AuthorizerFunc(func(context.Context, authorizer.Attributes) (authorizer.Decision, string, error) {
	return authorizer.DecisionNoOpinion, "", nil
})

// Evaluate follows the server's validator. Match conditions that need the user get one without any rights.
func (p *Program) Evaluate(ctx context.Context, c *cluster.Cluster, input Input) []Failure {
	request, kind := input.Request, input.Request.Kind.GroupKind().WithVersion(input.Version)
	attributes := &admission.VersionedAttributes{Attributes: request.Attributes(request.Kind.Version), VersionedKind: kind, VersionedObject: admission.NewLazyObject(request.As(input.Version))}
	review := plugin.CreateAdmissionRequest(attributes, metav1.GroupVersionResource(request.Resource.WithVersion(input.Version)), metav1.GroupVersionKind(kind))
	var doubts []string
	var namespace *corev1.Namespace
	if name := request.Object.GetNamespace(); name != "" {
		found, known := c.Namespace(name)
		if namespace = plugin.CreateNamespaceObject(found); !known && p.Words["namespaceObject"] {
			doubts = append(doubts, cluster.NamespaceDoubt(name))
		}
	}
	failures := p.evaluate(func(evaluator plugin.ConditionEvaluator) ([]plugin.EvaluationResult, error) {
		given, budget := namespace, int64(budgets.RuntimeCELCostBudget)
		if evaluator == p.conditions {
			given, budget = nil, budgets.RuntimeCELCostBudgetMatchConditions
		}
		results, _, err := evaluator.ForInput(ctx, attributes, review, plugin.OptionalVariableBindings{VersionedParams: input.Params, Authorizer: refuseAll}, given, budget)
		return results, err
	})
	if len(failures) == 0 {
		return nil
	}
	if p.conditionNeedsUser {
		doubts = append(doubts, "whether the policy applies depends on who makes the request")
	}
	for i := range failures {
		failures[i].Doubts = slices.Concat(doubts, p.Words.Doubts(request), p.Words.ConversionDoubts(request, input.Version))
	}
	return failures
}

type evaluate func(plugin.ConditionEvaluator) ([]plugin.EvaluationResult, error)

func (p *Program) evaluate(run evaluate) (failures []Failure) {
	conditions, err := run(p.conditions)
	if slices.ContainsFunc(conditions, func(result plugin.EvaluationResult) bool { return result.EvalResult == types.False }) {
		return nil
	}
	if failures = p.errorsIn("matchConditions", conditions, err); err != nil || slices.ContainsFunc(conditions, failed) {
		return failures
	}
	results, err := run(p.validations)
	failures = p.errorsIn("validations", results, err)
	messages := sync.OnceValue(func() []plugin.EvaluationResult {
		messages, _ := run(p.messages) // a message that fails gives way to the plain one
		return messages
	})
	for i, result := range results {
		if result.EvalResult == nil || result.EvalResult == types.True {
			continue
		}
		validation, computed := p.spec.Validations[i], ""
		if all := messages(); i < len(all) && all[i].EvalResult != nil {
			computed, _ = all[i].EvalResult.Value().(string)
		}
		message := cmp.Or(strings.TrimSpace(computed), strings.TrimSpace(validation.Message), "failed expression: "+validation.Expression)
		failures = append(failures, Failure{Message: message, At: manifest.Path{"validations", i, "expression"}, Field: p.fieldRead(validation.Expression)})
	}
	annotations, err := run(p.annotations)
	for _, failure := range p.errorsIn("auditAnnotations", annotations, err) {
		failure.Denies = true
		failures = append(failures, failure)
	}
	return failures
}

func failed(result plugin.EvaluationResult) bool {
	return result.Error != nil
}

// errorsIn returns a failure for each expression of a list that gives no answer, unless the policy ignores those.
func (p *Program) errorsIn(list string, results []plugin.EvaluationResult, err error) (failures []Failure) {
	if p.IgnoresFailure() {
		return nil
	}
	if err != nil {
		return []Failure{{Message: err.Error(), At: manifest.Path{list}}}
	}
	for i, result := range results {
		if failed(result) {
			failures = append(failures, Failure{Message: result.Error.Error(), At: manifest.Path{list, i}, Field: p.fieldRead(result.ExpressionAccessor.GetExpression())})
		}
	}
	return failures
}

// IgnoresFailure reports whether an object is admitted when the policy cannot be evaluated.
func (p *Program) IgnoresFailure() bool {
	return p.spec.FailurePolicy != nil && *p.spec.FailurePolicy == admissionv1.Ignore
}

var selection = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(object|variables\.\w+)((?:\.\??\w+)*)(\(?)`)
})

// fieldRead returns the field of the object that holds all that an expression reads.
func (p *Program) fieldRead(expression string) manifest.Path {
	paths := p.fieldsRead(expression, len(p.spec.Variables))
	if len(paths) == 0 {
		return nil
	}
	// A test such as has(object.spec.a) beside object.spec.a.b only leads to the longer path.
	common := slices.MaxFunc(paths, func(a, b manifest.Path) int { return len(a) - len(b) })
	longest := common
	for _, path := range paths {
		for !longest.Within(path) && !path.Within(common) {
			common = common[:len(common)-1]
		}
	}
	return common
}

// fieldsRead lists the selections from the object in an expression, and in those of the first variables that it uses.
func (p *Program) fieldsRead(expression string, variables int) (paths []manifest.Path) {
	for _, found := range selection().FindAllStringSubmatch(expression, mostSelections) {
		var steps manifest.Path
		for step := range strings.FieldsFuncSeq(found[2], func(char rune) bool { return char == '.' || char == '?' }) {
			steps = append(steps, step)
		}
		if found[3] != "" && len(steps) > 0 {
			steps = steps[:len(steps)-1] // a method
		}
		name, isVariable := strings.CutPrefix(found[1], "variables.")
		if !isVariable || name == AnyObject {
			paths = append(paths, steps)
		} else if i := slices.IndexFunc(p.spec.Variables[:variables], func(each admissionv1.Variable) bool { return each.Name == name }); i >= 0 {
			paths = append(paths, p.fieldsRead(p.spec.Variables[i].Expression, 0)...)
		}
	}
	return paths
}

const mostSelections = 50

// AnyObject is the variable in which Gatekeeper gives its CEL the object.
const AnyObject = "anyObject"
