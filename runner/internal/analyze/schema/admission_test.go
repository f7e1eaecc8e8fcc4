package schema_test

import (
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema"
)

func TestAdmissionExpressions(t *testing.T) {
	const prefix = "admission-expressions spec."
	tests := map[string]struct {
		minor      int
		spec, want string
	}{
		"variables and params": {
			spec: `paramKind: {apiVersion: v1, kind: ConfigMap}, variables: [{name: a, expression: "params.data.a"}],
				validations: [{expression: "variables.a == object.kind"}], auditAnnotations: [{key: a, valueExpression: "null"}]`,
		},
		"blank": {spec: `validations: [{expression: " "}]`},
		"no paramKind": {
			spec: `validations: [{expression: "1 == params.a"}]`,
			want: prefix + "validations[0].expression: validations[0].expression does not compile: undeclared reference to 'params', at line 1, column 6 of it",
		},
		"no boolean": {
			spec: `matchConditions: [{name: a, expression: "request.name"}]`,
			want: prefix + "matchConditions[0].expression: matchConditions[0].expression must evaluate to bool but got string",
		},
		"library in time": {minor: 34, spec: `validations: [{expression: "isSemver('1.0.0')"}]`},
		"library too new": {
			minor: 33, spec: `validations: [{expression: "isSemver('1.0.0')"}]`,
			want: prefix + "validations[0].expression: validations[0].expression does not compile: undeclared reference to 'isSemver', at line 1, column 9 of it",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			policy := object("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", "spec: {"+test.spec+"}")
			expectLines(t, test.want, run(t, schema.Options{KubernetesMinor: test.minor}, setOf(load(t, policy)...)))
		})
	}
}
