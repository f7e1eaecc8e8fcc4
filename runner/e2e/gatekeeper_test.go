package e2e_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// TestGatekeeperLetsTheClusterWork puts whole admission reviews to exported rules, of which one is for every kind.
func TestGatekeeperLetsTheClusterWork(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{".crosscheck.yaml": `
disable: [references, invalid, security, reliability, conventions]
rules:
  latest-tag: {enabled: true, severity: error}
  needs-team: {rule: required-label, params: {key: team}, kinds: [Any], severity: error}
`})
	export(t, dir, "gatekeeper")
	object := func(apiVersion, kind, more string) string {
		return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {name: a, namespace: shop}, %s}", apiVersion, kind, more)
	}
	pod := func(containers ...string) string {
		return object("v1", "Pod", "spec: {containers: ["+strings.Join(containers, ", ")+"]}")
	}
	const floating, pinned, other = "{name: app, image: 'app:latest'}", "{name: app, image: 'app:1'}", "{name: log, image: 'log:latest'}"
	suite := "kind: Suite\napiVersion: test.gatekeeper.sh/v1alpha1\ntests:\n"
	for i, test := range []struct {
		rule, kind, request string
		violations          int
	}{
		{"needs-team", "kind: ConfigMap", "operation: CREATE, object: " + object("v1", "ConfigMap", ""), 1},
		{"needs-team", "kind: Binding", "operation: CREATE, subResource: binding, object: " + object("v1", "Binding", ""), 0},
		{"needs-team", "group: policy, kind: Eviction", "operation: CREATE, subResource: eviction, object: " + object("policy/v1", "Eviction", ""), 0},
		{"needs-team", "group: autoscaling, kind: Scale", "operation: UPDATE, subResource: scale, object: " + object("autoscaling/v1", "Scale", ""), 0},
		{"needs-team", "group: coordination.k8s.io, kind: Lease", "operation: CREATE, object: " + object("coordination.k8s.io/v1", "Lease", ""), 0},
		{"needs-team", "kind: Event", "operation: CREATE, object: " + object("v1", "Event", ""), 0},
		{"needs-team", "kind: ConfigMap", "operation: CREATE, userInfo: {username: 'system:serviceaccount:kube-system:root-ca-cert-publisher'}, object: " + object("v1", "ConfigMap", ""), 0},
		{"latest-tag", "kind: Pod", "operation: UPDATE, subResource: status, object: " + pod(floating) + ", oldObject: " + pod(pinned), 0},
		{"latest-tag", "kind: Pod", "operation: UPDATE, object: " + pod(floating) + ", oldObject: " + pod(pinned), 1},
		{"latest-tag", "kind: Pod", "operation: UPDATE, object: " + pod(floating) + ", oldObject: " + pod(floating), 0},
		{"latest-tag", "kind: Pod", "operation: UPDATE, object: " + pod(other, floating) + ", oldObject: " + pod(floating), 1},
	} {
		write(t, dir, files{fmt.Sprint(i, ".yaml"): fmt.Sprintf(
			"{apiVersion: admission.k8s.io/v1, kind: AdmissionReview, request: {namespace: shop, kind: {version: v1, %s}, %s}}", test.kind, test.request)})
		suite += fmt.Sprintf("- {name: review-%d, template: gatekeeper/templates/%[2]s.yaml, constraint: gatekeeper/constraints/%[2]s.yaml, "+
			"cases: [{name: only, object: %[1]d.yaml, assertions: [{violations: %[3]d}]}]}\n", i, test.rule, test.violations)
	}
	write(t, dir, files{"suite.yaml": suite})
	result := execute(t, dir, exec.Command(tool(t, "gator"), "verify", "--verbose", "suite.yaml"))
	if result.exit != 0 || strings.Count(result.stdout, "--- PASS: review-") != strings.Count(suite, "review-") {
		t.Errorf("exit %d\n%s%s", result.exit, result.stdout, result.stderr)
	}
}
