package e2e_test

import (
	"slices"
	"testing"
)

const adviceRollout = `apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: shop}
spec:
  replicas: 2
  strategy: {canary: {maxSurge: 3}}
  selector: {matchLabels: {app: shop}}
  template:
    metadata: {labels: {app: shop}}
    spec:
      securityContext: {sysctls: [{name: net.ipv4.tcp_syncookies, value: "1"}]}
      containers:
        - name: app
          image: shop:latest
          imagePullPolicy: Never
          env: [{name: HOME, value: /root}]
          ports: [{containerPort: 53, protocol: UDP}]
          resources: {limits: {cpu: "4", memory: 1Gi}}
          securityContext: {capabilities: {drop: [NET_RAW]}}
`

// A custom check starts from its template alone, not from the parameters of the built-in check on that template.
func TestKubeLinterTemplatesOnARollout(t *testing.T) {
	t.Parallel()
	const pod = "spec.template.spec."
	const container = pod + "containers[0]."
	cases := map[string]struct {
		template, params string
		want             []string
	}{
		"no-upper-bound":   {"cpu-requirements", "{requirementsType: limit, lowerBoundMillis: 2000}", []string{container + "resources.limits.cpu"}},
		"above-the-range":  {"memory-requirements", "{requirementsType: any, upperBoundMB: 512}", nil},
		"allow-list-alone": {"latest-tag", "{AllowList: ['^shop:']}", nil},
		"paths-count":      {"env-var", "{name: HOME}", []string{container + "env[0].name"}},
		"any-protocol":     {"ports", "{port: 53}", []string{container + "ports[0].containerPort"}},
		"safe-ones-count":  {"unsafe-sysctls", "{unsafeSysCtls: [net.]}", []string{pod + "securityContext.sysctls[0].name"}},
		"pull-policy":      {"image-pull-policy", "{forbiddenPolicies: [Never]}", []string{container + "imagePullPolicy"}},
		"drop-all":         {"verify-container-capabilities", "{forbiddenCapabilities: [all]}", []string{container + "securityContext.capabilities.drop"}},
		"surge":            {"update-configuration", "{strategyTypeRegex: Rolling, maxSurge: '2'}", []string{"spec.strategy.canary.maxSurge"}},
		"any-group":        {"disallowed-api-obj", "{kind: Rollout}", []string{"apiVersion"}},
		"level-is-either":  {"required-label", "{key: app}", nil},
	}
	config := "checks: {doNotAutoAddDefaults: true}\ncustomChecks:\n"
	for name, test := range cases {
		config += "  - {name: " + name + ", template: " + test.template + ", params: " + test.params + "}\n"
	}

	findings := check(t, tree(t, files{".kube-linter.yaml": config, "app.yaml": adviceRollout})).Findings
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			var paths []string
			for _, found := range findings {
				if found.Rule == name {
					paths = append(paths, found.Path)
				}
			}
			slices.Sort(paths)
			equal(t, paths, test.want)
		})
	}
}
