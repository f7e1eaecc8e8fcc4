package opaque_test

import (
	"testing"

	ct "github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster/clustertest"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/opaque"
)

func TestWhatMayChangeAPod(t *testing.T) {
	webhook := func(more string) string {
		return ct.Object("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration", "a", "webhooks: [{name: a, "+more+"}]")
	}
	kyverno := func(resources, action string) string {
		return ct.Object("kyverno.io/v1", "ClusterPolicy", "a", "spec: {rules: [{match: {any: [{resources: {"+resources+"}}]}, "+action+"}]}")
	}
	assign := func(kind string) string {
		return ct.Object("mutations.gatekeeper.sh/v1", "Assign", "a", "spec: {applyTo: [{kinds: ["+kind+"]}]}")
	}
	const pods = "rules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]"
	for name, test := range map[string]struct {
		manifest       string
		changes, isGap bool
	}{
		"a webhook":                       {webhook(pods), true, false},
		"for other pods":                  {webhook(pods + ", objectSelector: {matchLabels: {app: db}}"), false, false},
		"without rules":                   {webhook(""), false, false},
		"Kyverno mutates Pods":            {kyverno("kinds: [v1/Pod]", "mutate: {}"), true, true},
		"or their Deployment":             {kyverno("kinds: [Deployment]", "mutate: {}"), true, true},
		"in another namespace":            {kyverno("kinds: [Pod], namespaces: ['kube-*']", "mutate: {}"), false, true},
		"or only validates":               {kyverno("kinds: [Pod]", "validate: {}"), false, true},
		"or generates a LimitRange":       {kyverno("kinds: [Namespace]", "generate: {kind: LimitRange}"), true, true},
		"Gatekeeper assigns to Pods":      {assign("Pod"), true, true},
		"or to Services":                  {assign("Service"), false, true},
		"a binding of a policy elsewhere": {ct.Object("admissionregistration.k8s.io/v1", "MutatingAdmissionPolicyBinding", "a", "spec: {policyName: a}"), true, true},
	} {
		t.Run(name, func(t *testing.T) {
			c := ct.New(t, test.manifest, ct.Deployment(1))
			policies, requests := opaque.Load(c), ct.Last(c)
			if doubts := policies.Doubts(requests[len(requests)-1]); len(doubts) > 0 != test.changes || len(policies.Gaps) > 0 != test.isGap {
				t.Errorf("doubts %q, and %d gaps", doubts, len(policies.Gaps))
			}
		})
	}
}
