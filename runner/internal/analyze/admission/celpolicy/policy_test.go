package celpolicy_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/celpolicy"
	ct "github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster/clustertest"
)

const group = "admissionregistration.k8s.io/v1"

func policy(resource, expression, more string) string {
	return ct.Object(group, "ValidatingAdmissionPolicy", "rule", fmt.Sprintf(
		"spec: {matchConstraints: {resourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: [CREATE], resources: ['%s']}]}, validations: [{expression: %q, message: too many}], %s}",
		resource, expression, more))
}

func binding(action, more string) string {
	return ct.Object(group, "ValidatingAdmissionPolicyBinding", "rule", "spec: {policyName: rule, validationActions: ["+action+"], "+more+"}")
}

func TestPolicies(t *testing.T) {
	few, deny := policy("deployments", "object.spec.replicas < 3", ""), binding("Deny", "")
	bounded := policy("deployments", "object.spec.replicas <= int(params.data.most)", "paramKind: {apiVersion: v1, kind: ConfigMap}")
	using := func(name string) string {
		return binding("Deny", "paramRef: {name: "+name+", parameterNotFoundAction: Deny}")
	}
	namespace, selecting := ct.Object("v1", "Namespace", "shop", ""), binding("Deny", "matchResources: {namespaceSelector: {matchLabels: {strict: a}}}")
	for name, test := range map[string]struct {
		manifests    []string
		refusal, gap string
	}{
		"Deny":                       {manifests: []string{few, deny}, refusal: `at spec.replicas: ValidatingAdmissionPolicy "rule" refuses it: too many.`},
		"Warn":                       {manifests: []string{few, binding("Warn", "")}, refusal: "warns about it: too many (warning)"},
		"Audit":                      {manifests: []string{few, binding("Audit", "")}},
		"no binding":                 {manifests: []string{few}},
		"no policy":                  {manifests: []string{deny}, gap: `its policy "rule" is not in the set`},
		"a Pod is at its template":   {manifests: []string{policy("pods", "has(object.spec.nodeSelector)", ""), deny}, refusal: "at spec.template.spec.nodeSelector: "},
		"what is refused makes none": {manifests: []string{policy("*", "false", ""), deny}, refusal: "refuses it: "},
		"an expression that fails":   {manifests: []string{policy("deployments", "object.spec.paused == true", ""), deny}, refusal: "no such key: paused."},
		"but is ignored":             {manifests: []string{policy("deployments", "object.spec.paused == true", "failurePolicy: Ignore"), deny}},
		"the user":                   {manifests: []string{policy("deployments", "request.userInfo.username == 'a'", ""), deny}, gap: "needs the requesting user"},
		"the user in a condition": {
			manifests: []string{policy("deployments", "false", "matchConditions: [{name: a, expression: \"request.userInfo.username != 'a'\"}]"), deny},
			refusal:   "? whether the policy applies depends on who", gap: "needs the requesting user",
		},
		"a namespace that is not selected": {manifests: []string{namespace, few, selecting}},
		"one that is not known":            {manifests: []string{few, selecting}, refusal: `? the policy depends on Namespace "shop"`},
		"parameters":                       {manifests: []string{ct.Object("v1", "ConfigMap", "limits", "data: {most: '2'}"), bounded, using("limits")}, refusal: "too many."},
		"that do not exist":                {manifests: []string{namespace, bounded, using("limits")}, refusal: "do not exist"},
		"that may be elsewhere":            {manifests: []string{bounded, using("limits")}, gap: "ConfigMap shop/limits, are not in the set"},
		"that the cluster makes":           {manifests: []string{namespace, bounded, using("kube-root-ca.crt")}, gap: "are not in the set"},
		"that an operator may make":        {manifests: []string{namespace, ct.Object("example.com/v1", "Bundle", "limits", ""), bounded, using("limits")}, gap: "are not in the set"},
	} {
		t.Run(name, func(t *testing.T) {
			c := ct.New(t, append(test.manifests, ct.Deployment(3))...)
			policies := celpolicy.Load(c, &celpolicy.Compiler{})
			given := func(text string) []string {
				return slices.DeleteFunc([]string{text}, func(text string) bool { return text == "" })
			}
			ct.Expect(t, policies.Judge(t.Context(), ct.Last(c)), given(test.refusal)...)
			ct.ExpectGaps(t, policies.Gaps, given(test.gap)...)
		})
	}
}
