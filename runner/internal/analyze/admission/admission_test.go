package admission_test

import (
	"fmt"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	ct "github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster/clustertest"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/check"
	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
)

func TestMain(m *testing.M) { dt.Main(m) }

// refusals gives "severity rule" for each finding of admission, once for each file.
func refusals(t *testing.T, files dt.Files) (found map[string]string) {
	t.Helper()
	rules, err := catalog.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	workloads, _ := catalog.BuiltInWorkloads()
	options := check.Options{Load: files.Options(), CRDStore: "store"}
	if files[".known/a.yaml"] != "" {
		options.Known, options.Load.Paths = []string{".known"}, []string{"apps", "cluster"}
	}
	options.Setup = analyze.Setup{Tree: options.Load.Tree, Catalog: rules, Settings: catalog.Settings{KubernetesMinor: builtin.LatestMinor, Workloads: workloads}}
	result, err := check.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	found = map[string]string{}
	for _, finding := range result.Findings {
		line := fmt.Sprint(finding.Severity, " ", finding.Rule)
		if (finding.Category == "admission" || finding.Rule == "pod-security-enforce") && found[finding.Location.File] != "error "+finding.Rule {
			found[finding.Location.File] = line
		}
	}
	return found
}

func enforcing(level string) string {
	return ct.Object("v1", "Namespace", "default, labels: {pod-security.kubernetes.io/enforce: "+level+"}", "")
}

func TestWhenARefusalIsCertain(t *testing.T) {
	web, hostPID := ct.Deployment(1), ct.Workload("Deployment", "web", "", "hostPID: true", "")
	quota, route := ct.Object("v1", "ResourceQuota", "none", "spec: {hard: {pods: 0}}"), ct.Object("route.openshift.io/v1", "Route", "web", "")
	application := func(policy string) string {
		return ct.Object("argoproj.io/v1alpha1", "Application", "apps, namespace: argocd", "spec: {project: default, source: {repoURL: 'https://example.com/a.git', path: apps}, "+
			"destination: {server: 'https://kubernetes.default.svc', namespace: default}, syncPolicy: {syncOptions: [CreateNamespace=true], "+policy+"}}")
	}
	unlessExempt := ct.Object("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", "a", "spec: {validations: [{expression: 'false'}], matchConstraints: {"+
		"resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments]}], namespaceSelector: {matchExpressions: [{key: exempt, operator: DoesNotExist}]}}}") +
		"\n---\n" + ct.Object("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicyBinding", "a", "spec: {policyName: a, validationActions: [Deny]}")
	const certain, doubtful = "error pod-security-enforce", "warning pod-security-enforce"
	for name, test := range map[string]struct {
		files dt.Files
		want  string
	}{
		"Pod Security":                      {dt.Files{"apps/web.yaml": web, "a.yaml": enforcing("restricted")}, certain},
		"OpenShift fills in what is unset":  {dt.Files{"apps/web.yaml": web, "a.yaml": enforcing("restricted"), "b.yaml": route}, doubtful},
		"but takes nothing away":            {dt.Files{"apps/web.yaml": hostPID, "a.yaml": enforcing("baseline"), "b.yaml": route}, certain},
		"a mutator":                         {dt.Files{"apps/web.yaml": web, "a.yaml": enforcing("restricted"), "b.yaml": ct.Object("mutations.gatekeeper.sh/v1", "Assign", "a", "")}, doubtful},
		"a Namespace with two levels":       {dt.Files{"apps/web.yaml": hostPID, "a/a.yaml": enforcing("baseline"), "b/a.yaml": enforcing("privileged")}, doubtful},
		"a Namespace that is only repeated": {dt.Files{"apps/web.yaml": hostPID, "a/a.yaml": enforcing("baseline"), "b/a.yaml": ct.Object("v1", "Namespace", "default", "")}, certain},

		"a quota beside two variants": {dt.Files{"apps/web.yaml": web, "policies/a.yaml": quota, "east/a.yaml": dt.ConfigMap("a"), "west/a.yaml": dt.ConfigMap("a")}, "error quota-exceeded"},
		"a quota of another example":  {dt.Files{"apps/web.yaml": web, "policies/a.yaml": quota, "one/x/a.yaml": dt.ConfigMap("a"), "two/y/a.yaml": dt.ConfigMap("a")}, "warning quota-exceeded"},
		"a quota of the same example": {dt.Files{"apps/web.yaml": web, "apps/more/a.yaml": quota, "one/x/a.yaml": dt.ConfigMap("a"), "two/y/a.yaml": dt.ConfigMap("a")}, "error quota-exceeded"},

		"a level that Argo CD sets": {
			dt.Files{"apps/web.yaml": hostPID, "cluster/a.yaml": application("managedNamespaceMetadata: {labels: {pod-security.kubernetes.io/enforce: baseline}}")}, certain,
		},
		"an exemption that it sets":        {dt.Files{"apps/web.yaml": web, "apps/a.yaml": unlessExempt, "cluster/a.yaml": application("managedNamespaceMetadata: {labels: {exempt: a}}")}, ""},
		"a Namespace that it may not make": {dt.Files{"apps/web.yaml": web, "apps/a.yaml": unlessExempt, "cluster/a.yaml": application("")}, "warning validating-policy"},
		"and that is known":                {dt.Files{"apps/web.yaml": hostPID, ".known/a.yaml": enforcing("baseline"), "cluster/a.yaml": application("")}, certain},
	} {
		t.Run(name, func(t *testing.T) {
			dt.Equal(t, refusals(t, test.files)["apps/web.yaml"], test.want)
		})
	}
}
