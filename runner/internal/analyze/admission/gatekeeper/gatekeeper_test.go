package gatekeeper_test

import (
	"fmt"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/celpolicy"
	ct "github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster/clustertest"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/gatekeeper"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
)

func template(name, target string) string {
	return ct.Object("templates.gatekeeper.sh/v1", "ConstraintTemplate", name, "spec: {targets: [{"+target+"}], "+
		"crd: {spec: {validation: {openAPIV3Schema: {type: object, properties: {most: {type: integer, default: 2}}}}}}}")
}

func inRego(body string) string {
	return template("few", fmt.Sprintf("rego: %q", "package few\nviolation[{\"msg\": \"too many\"}] { "+body+" }"))
}

func constraint(spec string) string {
	return ct.Object("constraints.gatekeeper.sh/v1beta1", "Few", "few", "spec: {parameters: {}, "+spec+"}")
}

func TestConstraints(t *testing.T) {
	few, plain := inRego("input.review.object.spec.replicas > input.parameters.most"), constraint("")
	inCEL := template("few", "code: [{engine: K8sNativeValidation, source: {validations: [{expression: 'variables.anyObject.spec.replicas <= variables.params.most', message: too many}]}}]")
	webhook := func(selector string) string {
		return ct.Object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "a", "webhooks: [{name: validation.gatekeeper.sh, namespaceSelector: {"+selector+"}, "+
			"rules: [{apiGroups: ['*'], apiVersions: ['*'], operations: [CREATE], resources: ['*']}]}]")
	}
	refused := []string{`Few "few" refuses it: too many.`}
	for name, test := range map[string]struct{ manifests, refusals, gaps []string }{
		"Rego, with a default parameter": {manifests: []string{few, plain}, refusals: refused},
		"CEL":                            {manifests: []string{inCEL, plain}, refusals: refused},
		"warn":                           {manifests: []string{few, constraint("enforcementAction: warn")}, refusals: []string{"(warning)"}},
		"dryrun":                         {manifests: []string{few, constraint("enforcementAction: dryrun")}},
		"only in audits": {
			manifests: []string{few, constraint("enforcementAction: scoped, scopedEnforcementActions: [{action: deny, enforcementPoints: [{name: audit.gatekeeper.sh}]}]")},
		},
		"Pods": {
			manifests: []string{inRego("true"), constraint("match: {kinds: [{apiGroups: [''], kinds: [Pod]}]}")}, refusals: []string{`at spec.template: Few "few" refuses its Pods`},
		},
		"the inventory":            {manifests: []string{inRego("data.inventory.namespace.shop.v1.ConfigMap.a"), plain, ct.Object("v1", "ConfigMap", "a", "")}, refusals: refused},
		"an excluded namespace":    {manifests: []string{few, constraint("match: {excludedNamespaces: ['sh*']}")}},
		"an ignored one":           {manifests: []string{few, plain, ct.Object("v1", "Namespace", "shop, labels: {admission.gatekeeper.sh/ignore: a}", "")}},
		"one that Config excludes": {manifests: []string{few, plain, ct.Object("config.gatekeeper.sh/v1alpha1", "Config", "config", "spec: {match: [{processes: ['*'], excludedNamespaces: [shop]}]}")}},
		"one the webhook takes":    {manifests: []string{few, plain, webhook("matchLabels: {kubernetes.io/metadata.name: shop}")}, refusals: refused},
		"one that it leaves out":   {manifests: []string{few, plain, webhook("matchLabels: {kubernetes.io/metadata.name: other}")}},
		"no template":              {manifests: []string{plain}, gaps: []string{"its ConstraintTemplate is not in the set"}},
		"the user":                 {manifests: []string{inRego("input.review.userInfo.username"), plain}, gaps: []string{"needs the requesting user"}},
		"external data":            {manifests: []string{inRego("external_data({})"), plain}, gaps: []string{"cannot be run offline"}},
		"an exported rule": {
			manifests: []string{template("crosscheckprobes", "rego: 'package a violation[{\"msg\": \"a\"}] { true }'"), ct.Object("constraints.gatekeeper.sh/v1beta1", "CrosscheckProbes", "probes", "")},
		},
	} {
		t.Run(name, func(t *testing.T) {
			rules, err := catalog.BuiltIn()
			if err != nil {
				t.Fatal(err)
			}
			c := ct.New(t, append(test.manifests, ct.Deployment(3))...)
			constraints := gatekeeper.Load(c, &gatekeeper.Compiler{CEL: &celpolicy.Compiler{}}, rules)
			ct.Expect(t, constraints.Judge(t.Context(), ct.Last(c)), test.refusals...)
			ct.ExpectGaps(t, constraints.Gaps, test.gaps...)
		})
	}
}
