package check_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/check"
	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/load"
)

func TestMain(m *testing.M) { dt.Main(m) }

func run(t *testing.T, loading load.Options, strict bool) (*check.Result, error) {
	t.Helper()
	rules, err := catalog.BuiltIn()
	if err != nil {
		return nil, err
	}
	workloads, _ := catalog.BuiltInWorkloads()
	options := check.Options{Load: loading, Strict: strict, CRDStore: "store"}
	options.Setup = analyze.Setup{Tree: loading.Tree, Catalog: rules, Settings: catalog.Settings{KubernetesMinor: builtin.LatestMinor, Workloads: workloads}}
	return check.Run(t.Context(), options)
}

// verdicts gives "file severity rule" for each finding.
func verdicts(t *testing.T, files dt.Files, strict bool) (lines []string) {
	t.Helper()
	result, err := run(t, files.Options(), strict)
	if err != nil {
		t.Error(err)
		return nil
	}
	for _, finding := range result.Findings {
		lines = append(lines, fmt.Sprint(finding.Location.File, " ", finding.Severity, " ", finding.Rule))
	}
	return lines
}

func chartOf(template string) dt.Files {
	return dt.Files{"shop/Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n", "shop/templates/a.yaml": template}
}

func service(name, port string) string {
	return dt.Manifest("v1", "Service", name, "spec: {type: ExternalName, externalName: db.example, ports: [{port: "+port+"}]}")
}

func TestDoubts(t *testing.T) {
	crd := dt.Manifest("apiextensions.k8s.io/v1", "CustomResourceDefinition", "things.example.com", "spec: {group: example.com, scope: Namespaced, "+
		"names: {kind: Thing, plural: things}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}")
	thing := func(name string) string { return dt.Manifest("example.com/v1", "Thing", name, "size: 1") }
	application := func(name, path string) string {
		return dt.Manifest("argoproj.io/v1alpha1", "Application", "argocd/"+name,
			"spec: {project: default, destination: {name: in-cluster, namespace: shop}, source: {repoURL: 'https://git.example/fleet', path: "+path+"}}")
	}
	pod := dt.Manifest("v1", "Pod", "Web", "spec: {serviceAccountName: absent, containers: [{name: a, image: a}]}")
	flux := dt.Manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/apps", "spec: {interval: 1h, prune: true, sourceRef: {kind: GitRepository, name: flux-system}, path: apps}")
	secretValues := dt.Files{"cluster/a.yaml": flux, "apps/a.yaml": dt.Manifest("v1", "Secret", "flux-system/values", "stringData: {values.yaml: 'a: {b: c}'}") +
		dt.Manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "flux-system/shop",
			"spec: {interval: 1h, valuesFrom: [{kind: Secret, name: values}], chart: {spec: {chart: shop, sourceRef: {kind: GitRepository, name: flux-system}}}}")}
	for name, test := range map[string]struct {
		files  dt.Files
		strict bool
		want   []string
	}{
		"what is undeployed gets no advice and no absences": {files: dt.Files{"testdata/a.yaml": pod}, want: []string{"testdata/a.yaml warning object-name"}},
		"--strict makes its faults errors":                  {files: dt.Files{"testdata/a.yaml": pod}, strict: true, want: []string{"testdata/a.yaml error object-name"}},
		"a placeholder may be filled": {
			files: dt.Files{"a.yaml": service("a", "'${PORT}'"), "b.yaml": service("b", "__PORT__"), "c.yaml": service("c", "<port>"), "d.yaml": service("d", "'{{ port }}'")}, strict: true,
			want: []string{"a.yaml warning wrong-type", "b.yaml warning wrong-type", "c.yaml warning wrong-type", "d.yaml error wrong-type"},
		},
		"but not by a deployer that does not":           {files: dt.Files{"cluster/a.yaml": flux, "apps/a.yaml": service("shop/a", "__PORT__")}, want: []string{"apps/a.yaml error wrong-type"}},
		"values that are not known may mend a template": {files: chartOf("{{ .Values.a.b }}").With(secretValues), want: []string{"shop/templates/a.yaml warning helm-render"}},
		"but not one that cannot be parsed":             {files: chartOf("{{ if }}").With(secretValues), want: []string{"shop/templates/a.yaml error helm-render"}},
		"what the operator makes is not known well enough to conflict": {files: dt.Files{
			"cluster/a.yaml": dt.Manifest("fluxcd.controlplane.io/v1", "FluxInstance", "flux-system/flux", "spec: {distribution: {version: 2.x, registry: a}, sync: {kind: GitRepository, url: 'https://git.example/a', ref: refs/heads/main, path: cluster, interval: 5m}}") +
				dt.Manifest("source.toolkit.fluxcd.io/v1", "GitRepository", "flux-system/flux-system", "spec: {interval: 5m, url: 'https://git.example/a', ref: {name: refs/heads/main}}"),
		}},
		"Flux drops labels that it cannot read": {
			files: dt.Files{"cluster/a.yaml": flux, "apps/a.yaml": dt.ConfigMap("shop/a, labels: {live: true}"), "apps/b.yaml": service("shop/b", "many")},
			want:  []string{"apps/a.yaml warning wrong-type", "apps/b.yaml error wrong-type"},
		},
		"kubectl does not":          {files: dt.Files{"a.yaml": dt.ConfigMap("shop/a, labels: {live: true}")}, want: []string{"a.yaml error wrong-type"}},
		"an invented release name":  {files: chartOf(service("'{{ .Release.Name }}-"+strings.Repeat("x", 55)+"'", "80")), want: []string{"shop/templates/a.yaml warning object-name"}},
		"is no excuse for any name": {files: chartOf(service("'{{ .Release.Name }}-X'", "80")), want: []string{"shop/templates/a.yaml error object-name"}},
		"nor for a path that is missing": {
			files: chartOf(application("a", "site") + application("b", "gone")).With(dt.Files{"shop/values-prod.yaml": "global: {a: 1}", "site/a.yaml": dt.ConfigMap("a")}),
			want:  []string{"shop/templates/a.yaml error missing-path"},
		},
		"an error is not also a warning": {files: chartOf(service("a", "0")).With(dt.Files{"shop/values-a.yaml": "global: {a: 1}"}), want: []string{"shop/templates/a.yaml error service-ports"}},
		"a test's CRD binds only the test": {
			files: dt.Files{"test/crd.yaml": crd, "test/cases/a.yaml": thing("a"), "k8s/b.yaml": thing("b")},
			want:  []string{"k8s/b.yaml warning unknown-field", "test/cases/a.yaml error unknown-field"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dt.Equal(t, verdicts(t, test.files, test.strict), test.want)
		})
	}
}

func TestAPartOfAnObjectMayBeMergedIntoTheClusters(t *testing.T) {
	flux := dt.Manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/apps", "spec: {interval: 1h, prune: true, sourceRef: {kind: GitRepository, name: flux-system}, path: apps}")
	argo := func(options string) string {
		return dt.Manifest("argoproj.io/v1alpha1", "Application", "argocd/apps", "spec: {project: default, destination: {name: in-cluster, namespace: shop}, "+
			"source: {repoURL: 'https://git.example/fleet', path: apps}, syncPolicy: {syncOptions: ["+options+"]}}")
	}
	const merged, part = "kustomize.toolkit.fluxcd.io/ssa: merge", "spec: {type: NodePort}"
	for name, test := range map[string]struct{ deployer, annotation, spec, want string }{
		"by Flux":                          {flux, merged, part, "warning service-ports"},
		"not unless it is marked":          {flux, "", part, "error service-ports"},
		"by Argo CD":                       {argo("ServerSideApply=true, Validate=false"), "", part, "warning service-ports"},
		"with the object's own option":     {argo("ServerSideApply=true"), "argocd.argoproj.io/sync-options: Validate=false", part, "warning service-ports"},
		"not while Argo CD validates":      {argo("ServerSideApply=true"), "", part, "error service-ports"},
		"nor by the other deployer's mark": {argo(""), merged, part, "error service-ports"},
		"no merge mends a bad value":       {flux, merged, "spec: {ports: [{port: 70000}]}", "error service-ports"},
		"nor a field that is unknown":      {flux, merged, "spec: {colour: red}", "error unknown-field"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			object := "{apiVersion: v1, kind: Service, metadata: {name: dns, namespace: shop, annotations: {" + test.annotation + "}}, " + test.spec + "}"
			got := verdicts(t, dt.Files{"cluster/a.yaml": test.deployer, "apps/a.yaml": object}, false)
			dt.Equal(t, slices.Contains(got, "apps/a.yaml "+test.want), true)
		})
	}
}

func TestADeployerThatIsNotSeenMayGiveTheNamespace(t *testing.T) {
	pod := dt.Manifest("v1", "Pod", "shop/web, labels: {app: web}", "spec: {containers: [{name: a, image: 'a:1'}]}")
	other := dt.Manifest("v1", "Pod", "other", "spec: {containers: [{name: a, image: 'a:1'}]}")
	unseen := dt.Manifest("argoproj.io/v1alpha1", "Application", "argocd/all", "spec: {project: default, destination: {name: in-cluster, namespace: ops}, source: {repoURL: 'https://git.example/else', path: all}}")
	for name, test := range map[string]struct {
		service string
		beside  dt.Files
		want    string
	}{
		"no deployer":               {"web", nil, "error"},
		"Fleet":                     {"web", dt.Files{"web/fleet.yaml": "defaultNamespace: shop"}, "warning"},
		"an Application":            {"web", dt.Files{"argo/a.yaml": unseen}, "warning"},
		"one that is test data":     {"web", dt.Files{"testdata/a.yaml": unseen}, "error"},
		"both name their namespace": {"default/web", dt.Files{"web/fleet.yaml": "defaultNamespace: shop"}, "error"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := test.beside.With(dt.Files{"web/a.yaml": pod + other + dt.Manifest("v1", "Service", test.service, "spec: {selector: {app: web}, ports: [{port: 80}]}")})
			dt.Equal(t, slices.Contains(verdicts(t, files, false), "web/a.yaml "+test.want+" dangling-service"), true)
		})
	}
}

func TestRunsInOneProcessDoNotMeet(t *testing.T) {
	t.Parallel()
	var runs sync.WaitGroup
	for port, want := range map[string][]string{"80": nil, "0": {"base/a.yaml error service-ports", "shop/templates/a.yaml error service-ports"}} {
		files := chartOf(service("a", port)).With(dt.Files{"base/kustomization.yaml": "resources: [a.yaml]", "base/a.yaml": service("b", port)})
		runs.Go(func() {
			for range 2 {
				dt.Equal(t, verdicts(t, files, false), want)
			}
		})
	}
	runs.Wait()
}
