package gatekeeper

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/celpolicy"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/engine"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Compiler compiles each template once, however many sets hold it. It is safe for concurrent use.
type Compiler struct {
	CEL       *celpolicy.Compiler
	templates sync.Map
}

// code is that of a ConstraintTemplate, in one of its two languages.
type code struct {
	cel   *celpolicy.Program
	rego  *engine.Template
	words cluster.Words
	// path is its place in the template.
	path manifest.Path
}

func (c *Compiler) compile(template *manifest.Object) (*code, error) {
	target := manifest.Map(template.Decoded, "spec", "targets", 0)
	once, _ := c.templates.LoadOrStore(catalog.Literal(target), sync.OnceValues(func() (*code, error) { return c.compileTarget(target) }))
	return once.(func() (*code, error))()
}

var errNeedsUser = errors.New("its code needs the requesting user")

// compileTarget prefers CEL, and then the older field for Rego, as Gatekeeper does.
func (c *Compiler) compileTarget(target map[string]any) (*code, error) {
	path := manifest.Path{"spec", "targets", 0}
	position := func(engine string) int {
		return slices.IndexFunc(manifest.List(target, "code"), func(entry any) bool { return manifest.Text(entry, "engine") == engine })
	}
	if i := position("K8sNativeValidation"); i >= 0 {
		program, err := c.CEL.Compile(policyOf(manifest.Map(target, "code", i, "source")))
		if err != nil {
			return nil, fmt.Errorf("its CEL does not compile: %w", err)
		}
		return &code{cel: program, words: program.Words, path: path.Child("code", i, "source")}, nil
	}
	source := target
	if i := position("Rego"); i >= 0 && manifest.Text(target, "rego") == "" {
		source, path = manifest.Map(target, "code", i, "source"), path.Child("code", i, "source")
	}
	entry, libraries := manifest.Text(source, "rego"), manifest.Texts(source, "libs")
	words := cluster.WordsOf(append(libraries, entry)...)
	if words["userInfo"] {
		return nil, errNeedsUser
	}
	compiled, err := engine.CompileTemplate(entry, libraries, manifest.Text(source, "version") == "v1")
	if err != nil {
		return nil, fmt.Errorf("its Rego cannot be run offline: %w", err)
	}
	return &code{rego: compiled, words: words, path: path.Child("rego")}, nil
}

// policyOf returns the admission policy that Gatekeeper makes of a template's CEL. The constraint is its parameter.
func policyOf(source map[string]any) admissionv1.ValidatingAdmissionPolicySpec {
	spec := *cluster.Decode[admissionv1.ValidatingAdmissionPolicySpec](source)
	for _, condition := range manifest.List(source, "matchCondition") {
		spec.MatchConditions = append(spec.MatchConditions, *cluster.Decode[admissionv1.MatchCondition](manifest.Map(condition)))
	}
	spec.ParamKind = &admissionv1.ParamKind{}
	spec.Variables = append([]admissionv1.Variable{
		{Name: celpolicy.AnyObject, Expression: "object"},
		{Name: "params", Expression: "has(params.spec) && has(params.spec.parameters) ? params.spec.parameters : null"},
	}, spec.Variables...)
	return spec
}

// parametersOf returns a constraint's with the defaults of its template's schema, which apply only if it has any.
func parametersOf(constraint, template *manifest.Object) map[string]any {
	parameters := manifest.Map(constraint.Decoded, "spec", "parameters")
	if parameters == nil {
		return nil
	}
	parameters = runtime.DeepCopyJSON(parameters)
	written := cluster.Decode[apiextensionsv1.JSONSchemaProps](manifest.Map(template.Decoded, "spec", "crd", "spec", "validation", "openAPIV3Schema"))
	var internal apiextensions.JSONSchemaProps
	if apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(written, &internal, nil) == nil {
		if schema, err := structural.NewStructural(&internal); err == nil {
			defaulting.Default(parameters, schema)
		}
	}
	return parameters
}
