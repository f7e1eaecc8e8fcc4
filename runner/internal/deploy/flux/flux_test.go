package flux_test

import (
	"strings"
	"testing"

	dt "github.com/crosscheck/crosscheck/runner/internal/deploy/deploytest"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func TestMain(m *testing.M) { dt.Main(m) }

func kustomization(name, path, more string) string {
	return dt.Manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/"+name,
		"spec: {sourceRef: {kind: GitRepository, name: flux-system}, path: "+path+", "+more+"}")
}

func TestVariablesComeFromAnywhereInTheCluster(t *testing.T) {
	got := dt.Files{
		"cluster/a.yaml":  kustomization("apps", "apps", "postBuild: {substituteFrom: [{kind: ConfigMap, name: vars}]}") + kustomization("infra", "infra", ""),
		"infra/a.yaml":    kustomization("settings", "settings", ""),
		"settings/a.yaml": dt.Manifest("v1", "ConfigMap", "flux-system/vars", "data: {NAME: web}"),
		"apps/a.yaml":     dt.ConfigMap("shop/'${NAME}'"),
	}.Load(t)
	web := got.Object(t, "ConfigMap shop/web")
	dt.Equal(t, []any{web.Delivery.Applier, web.Delivery.Owner.Name, web.Delivery.Claimed}, []any{manifest.Flux, "apps", true})
}

func TestFollowedKustomizationsAreNotAnnotated(t *testing.T) {
	got := dt.Files{"cluster/a.yaml": kustomization("apps", "apps", ""), "apps/a.yaml": dt.ConfigMap("shop/a")}.Load(t)
	owner := got.Object(t, "Kustomization flux-system/apps")
	dt.Equal(t, got.Sets[0].Deployers[owner.Identity()].Followed, true)
	dt.Equal(t, manifest.Map(owner.Value, "metadata", "annotations"), nil)
}

func source(name, spec string) string {
	return dt.Manifest("source.toolkit.fluxcd.io/v1", "GitRepository", "flux-system/"+name, "spec: {"+spec+"}")
}

func TestWhatStopsAKustomization(t *testing.T) {
	data := func(value string) string { return dt.Manifest("v1", "ConfigMap", "shop/a", "data: {a: '"+value+"'}") }
	const vars, fromSecret = "postBuild: {substitute: {A: 'a: b'}}", "postBuild: {substituteFrom: [{kind: Secret, name: vars}]}"
	secret := dt.Manifest("v1", "Secret", "flux-system/vars", "stringData: {A: hidden}")
	controller := func(version string) string {
		return dt.Manifest("apps/v1", "Deployment", "flux-system/kustomize-controller", "spec: {template: {spec: {containers: [{image: 'flux/kustomize-controller:"+version+"'}]}}}")
	}
	const admission = "admissionregistration.k8s.io/v1"
	webhook := func(group string) string {
		return dt.Manifest(admission, "MutatingWebhookConfiguration", "a", "webhooks: [{rules: [{apiGroups: ['"+group+"']}]}]")
	}
	policy := dt.Manifest(admission, "MutatingAdmissionPolicy", "a", "spec: {matchConstraints: {resourceRules: [{apiGroups: [kustomize.toolkit.fluxcd.io]}]}}")
	release := dt.Manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "flux-system/kustomize-mutating-webhook", "spec: {chartRef: {kind: OCIRepository, name: a}}")
	encrypted := dt.Manifest("v1", "Secret", "shop/a", "sops: {mac: x}")
	for name, test := range map[string]struct {
		spec, beside string
		files        dt.Files
		want         []string
	}{
		"an unset variable":                         {vars, "", dt.Files{"apps/a.yaml": data("${B}")}, []string{"apps/a.yaml:1 flux-substitution"}},
		"one with a default":                        {vars, "", dt.Files{"apps/a.yaml": data("${B:=b} $${C} $D")}, nil},
		"one that a Secret lacks":                   {fromSecret, secret, dt.Files{"apps/a.yaml": data("${B}")}, []string{"apps/a.yaml:1 flux-substitution"}},
		"one that a Secret has":                     {fromSecret, secret, dt.Files{"apps/a.yaml": data("${A}")}, nil},
		"one that an absent Secret may have":        {fromSecret, "", dt.Files{"apps/a.yaml": data("${B}")}, nil},
		"one that a webhook may add":                {vars, webhook("kustomize.toolkit.fluxcd.io"), dt.Files{"apps/a.yaml": data("${B}")}, nil},
		"one that a policy may add":                 {vars, policy, dt.Files{"apps/a.yaml": data("${B}")}, nil},
		"one that a webhook's unseen chart may add": {vars, release, dt.Files{"apps/a.yaml": data("${B}")}, []string{"cluster/a.yaml:3 gap chart"}},
		"a webhook for other objects":               {vars, webhook("*"), dt.Files{"apps/a.yaml": data("${B}")}, []string{"apps/a.yaml:1 flux-substitution"}},
		"a fault below a suspended one":             {vars + ", suspend: true", "", dt.Files{"apps/a.yaml": data("${B}")}, []string{"apps/a.yaml:1 flux-substitution?"}},
		"a suspended one's missing path":            {"suspend: true", kustomization("self", "cluster", ""), nil, []string{"cluster/a.yaml:1 missing-path?"}},
		"a value that breaks the YAML":              {vars, "", dt.Files{"apps/a.yaml": data("x ${A}")}, []string{"apps/a.yaml:1 flux-substitution"}},
		"no substitution without a variable":        {"postBuild: {}", controller("v1.9.0"), dt.Files{"apps/a.yaml": data("${B[0]}")}, nil},
		"an encrypted Secret":                       {"", "", dt.Files{"apps/a.yaml": encrypted}, []string{"apps/a.yaml:1 flux-decryption"}},
		"one with decryption":                       {"decryption: {provider: sops}", "", dt.Files{"apps/a.yaml": encrypted}, nil},
		"foreign YAML":                              {"", "", dt.Files{"apps/a.yaml": data(""), "apps/v.yaml": "a: b"}, []string{"apps/v.yaml:1 kustomize-build"}},
		"YAML that is empty, or left out":           {"", "", dt.Files{"apps/a.yaml": data(""), "apps/v.yaml": "# a: b", "apps/.sops.yaml": "a: b"}, nil},
		"YAML that the source ignores":              {"", source("flux-system", "ignore: 'v.*'"), dt.Files{"apps/a.yaml": data(""), "apps/v.yaml": "a: b"}, nil},
		"a chart under a generated path":            {"", "", dt.Files{"apps/c/Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0", "apps/c/values.yaml": "a: b"}, []string{"apps/c/Chart.yaml:1 kustomize-build"}},
		"an ignored file that a build needs":        {"", "", dt.Files{".sourceignore": "a.yaml\n!cluster/*", "apps/a.yaml": data(""), "apps/kustomization.yaml": "resources: [a.yaml]"}, []string{"cluster/a.yaml:1 missing-path"}},
		"a missing path":                            {"", kustomization("self", "cluster", ""), nil, []string{"cluster/a.yaml:1 missing-path"}},
		"a path that a tag may have":                {"", kustomization("self", "cluster", "") + source("flux-system", "url: 'https://git.example/a', ref: {tag: v1}"), nil, []string{"cluster/a.yaml:1 gap source"}},
	} {
		t.Run(name, func(t *testing.T) {
			dt.Equal(t, test.files.With(dt.Files{"cluster/a.yaml": kustomization("apps", "apps", test.spec) + test.beside}).Load(t).Problems(), test.want)
		})
	}
	instance := func(spec string) string {
		return dt.Manifest("fluxcd.controlplane.io/v1", "FluxInstance", "flux-system/flux", "spec: {"+spec+"}")
	}
	const strictGate = "kustomize: {patches: [{patch: '- {op: add, path: /a, value: --feature-gates=StrictPostBuildSubstitutions=true}'}]}"
	for installed, isOlder := range map[string]bool{
		controller("v1.4.0"):                                      true,
		controller("v0.35.1"):                                     true,
		instance("distribution: {version: '~2.8'}"):               true,
		instance("distribution: {version: '2.8.x || 2.9.x'}"):     false,
		controller("v1.10.0"):                                     false,
		instance("distribution: {version: 2.8.x}"):                true,
		instance("distribution: {version: 2.x}"):                  false,
		instance("distribution: {version: '>=2.4.0'}"):            false,
		instance("distribution: {version: 2.9.1}"):                false,
		instance("distribution: {version: 2.8.x}, " + strictGate): false,
		dt.Manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "flux-system/flux-instance", "spec: {values: {instance: {distribution: {version: v2.7.5}}}}"): true,
		instanceChart("{distribution: {version: v2.7.5}}"): true,
	} {
		t.Run("only an older Flux leaves an unset variable empty", func(t *testing.T) {
			got := dt.Files{"cluster/a.yaml": kustomization("apps", "apps", vars) + installed, "apps/a.yaml": data("x${B}")}.Load(t)
			isEmpty := got.Object(t, "ConfigMap shop/a").Text("data", "a") == "x" && got.Findings[0].Severity == manifest.Warning
			dt.Equal(t, []any{installed, got.Findings[0].Rule, isEmpty}, []any{installed, "flux-substitution", isOlder})
		})
	}
	t.Run("a parent outside the run's paths may add what is lacking", func(t *testing.T) {
		got := dt.Files{"apps/web/ks.yaml": kustomization("web", "apps/web/app", vars), "apps/web/app/a.yaml": data("${B}") + encrypted}.Load(t, "apps/web")
		dt.Equal(t, got.Problems(), nil)
	})
}

func TestAKustomizationWithNoSourceTakesNoOtherOne(t *testing.T) {
	got := dt.Files{"cluster/a.yaml": source("charts", "url: 'https://git.example/charts'") +
		dt.Manifest("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "flux-system/apps", "spec: {path: apps}")}.Load(t)
	dt.Equal(t, len(got.Gaps), 1)
	dt.Equal(t, strings.Contains(got.Gaps[0].What, "git.example"), false)
}

func TestAReleaseRendersItsOwnChart(t *testing.T) {
	const longName = "a-release-with-a-name-that-is-longer-than-helm-allows"
	got := dt.Files{
		"web/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n", "web/values.yaml": "dropped: chart", "web/live.yaml": "{a: file, b: file}",
		"web/templates/all.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\ndata:\n{{ toYaml .Values | indent 2 }}\n",
		"cluster/a.yaml": dt.Manifest("v1", "ConfigMap", "flux-system/values", "data: {values.yaml: '{b: from, c: from}', one: path}") +
			dt.Manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "flux-system/"+longName, `spec: {targetNamespace: shop, values: {c: inline, d: inline},
			chart: {spec: {chart: web, valuesFiles: [web/live.yaml], sourceRef: {kind: GitRepository, name: flux-system}}}, commonMetadata: {labels: {team: a}},
			valuesFrom: [{kind: ConfigMap, name: values, valuesKey: one, targetPath: d}, {kind: ConfigMap, name: values}, {kind: Secret, name: login, targetPath: e}],
			postRenderers: [{kustomize: {patches: [{target: {kind: ConfigMap}, patch: '- {op: add, path: /data/f, value: patched}'}]}}]}`),
	}.Load(t)
	object := got.Object(t, "ConfigMap shop/shop-a-release-with-a-name-that-is-longe-08a8dbc2104f")
	dt.Equal(t, object.Value["data"], any(map[string]any{"a": "file", "b": "from", "c": "inline", "d": "path", "e": "${unknown}", "f": "patched"}))
	dt.Equal(t, object.Unknown, []manifest.Path{{"data", "e"}})
	dt.Equal(t, object.Pairs("labels"), map[string]string{"team": "a"})
}

func TestResourceSets(t *testing.T) {
	const resources = "resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: '<< inputs.name >>', namespace: shop}}]"
	provider := func(kind string) string {
		return dt.Manifest("fluxcd.controlplane.io/v1", "ResourceSetInputProvider", "ops/more", "spec: {type: "+kind+", defaultValues: {name: c}}")
	}
	for name, test := range map[string]struct {
		spec, beside   string
		made, problems []string
	}{
		"one object for each input": {spec: "inputs: [{name: a}, {name: b}, {name: a}], " + resources, made: []string{"a", "b"}},
		"a template as text":        {spec: `resourcesTemplate: "<< range list 1 2 >>{apiVersion: v1, kind: ConfigMap, metadata: {name: n<< . >>}}\n---\n<< end >>"`, made: []string{"n1", "n2"}},
		"a static provider":         {spec: "inputsFrom: [{name: more}], " + resources, beside: provider("Static"), made: []string{"c"}},
		"a live one":                {spec: "inputs: [{name: a}], inputsFrom: [{name: more}], " + resources, beside: provider("GitHubPullRequest"), made: []string{"a"}, problems: []string{"a.yaml:1 gap generator"}},
		"permutations": {
			spec:   "inputStrategy: {name: Permute}, inputs: [{name: a}, {name: b}], inputsFrom: [{name: more}], " + strings.Replace(resources, "inputs.name", "print inputs.my_set.name inputs.more.name", 1),
			beside: provider("Static"), made: []string{"ac", "bc"},
		},
		"an input without the field": {spec: "inputs: [{title: a}], " + resources, problems: []string{"a.yaml:1 resource-set"}},
	} {
		t.Run(name, func(t *testing.T) {
			got := dt.Files{"a.yaml": dt.Manifest("fluxcd.controlplane.io/v1", "ResourceSet", "ops/my-set", "spec: {"+test.spec+"}") + test.beside}.Load(t)
			var made []string
			for _, object := range manifest.ObjectsOf(got.Sets) {
				if object.Kind == "ConfigMap" {
					made = append(made, object.Name)
				}
			}
			dt.Equal(t, made, test.made)
			dt.Equal(t, got.Problems(), test.problems)
		})
	}
}

func TestAFluxInstanceIsTheBootstrap(t *testing.T) {
	got := dt.Files{
		"cluster/instance.yaml": dt.Manifest("fluxcd.controlplane.io/v1", "FluxInstance", "flux-system/flux", `spec: {sync: {url: 'https://git.example/a', path: cluster},
			kustomize: {patches: [{target: {kind: Deployment}, patch: '[]'}, {target: {kind: Kustomization}, patch: '- {op: add, path: /spec/decryption, value: {provider: sops}}'}]}}`),
		"cluster/deep/a.yaml": dt.Manifest("v1", "Secret", "shop/a", "sops: {mac: x}"),
	}.Load(t)
	dt.Equal(t, got.Object(t, "Secret shop/a").Delivery.Unit, "Kustomization flux-system/flux-system")
	dt.Equal(t, []any{len(got.Sets), got.Sets[0].Whole, got.Problems()}, []any{1, true, []string(nil)})
}

// instanceChart is a release of the operator's chart, which has its values in a ConfigMap.
func instanceChart(spec string) string {
	return dt.Manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "flux-system/flux-instance", "spec: {valuesFrom: [{kind: ConfigMap, name: instance}]}") +
		dt.Manifest("v1", "ConfigMap", "flux-system/instance", `data: {values.yaml: "instance: `+spec+`"}`)
}

func TestTheSyncOfTheOperatorsChartMayComeFromAConfigMap(t *testing.T) {
	files := dt.Files{"top/a.yaml": kustomization("apps", "apps", ""), "top/b.yaml": dt.ConfigMap("shop/b"), ".git/config": "[remote \"origin\"]\n\turl = https://git.example/a\n"}
	got := files.With(dt.Files{"apps/a.yaml": instanceChart("{sync: {url: 'https://git.example/a', path: top}}")}).Load(t)
	dt.Equal(t, got.Object(t, "ConfigMap shop/b").Delivery.Unit, "Kustomization flux-system/flux-system")

	got = files.With(dt.Files{"apps/a.yaml": instanceChart("{sync: {url: 'https://git.example/a', path: gone}}")}).Load(t)
	dt.Equal(t, got.Problems(), []string{"apps/a.yaml:1 gap chart", "apps/a.yaml:3 missing-path"})
}

func TestValuesFilesStayInTheirSource(t *testing.T) {
	got := dt.Files{
		"web/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n", "web/templates/a.yaml": dt.ConfigMap("{{ .Values.name }}"), "live.yaml": "name: live",
		"cluster/a.yaml": dt.Manifest("helm.toolkit.fluxcd.io/v2", "HelmRelease", "flux-system/web",
			"spec: {chart: {spec: {chart: web, valuesFiles: [../live.yaml], sourceRef: {kind: GitRepository, name: flux-system}}}}"),
	}.Load(t)
	dt.Equal(t, got.Problems(), nil)
	got.Object(t, "ConfigMap flux-system/live")
}

func TestAResourceSetCopiesData(t *testing.T) {
	set := dt.Files{"a.yaml": dt.Manifest("fluxcd.controlplane.io/v1", "ResourceSet", "ops/copies",
		"spec: {resources: [{apiVersion: v1, kind: ConfigMap, metadata: {name: copy, namespace: shop, annotations: {fluxcd.controlplane.io/copyFrom: ops/info}}}]}")}
	dt.Equal(t, set.Load(t).Problems(), []string{"a.yaml:1 gap values"})
	got := set.With(dt.Files{"b.yaml": dt.Manifest("v1", "ConfigMap", "ops/info", "data: {zone: north}")}).Load(t)
	dt.Equal(t, got.Problems(), nil)
	dt.Equal(t, got.Object(t, "ConfigMap shop/copy").Text("data", "zone"), "north")
}

func TestAFileThatGitIgnoresMayBeMadeUnlessFluxBuildsIt(t *testing.T) {
	files := dt.Files{".git/HEAD": "", ".gitignore": "*.env", "app/kustomization.yaml": "secretGenerator: [{name: login, envs: [login.env]}]"}
	dt.Equal(t, files.Load(t).Problems(), []string{"app/kustomization.yaml:1 kustomize-build?"})
	dt.Equal(t, files.With(dt.Files{"clusters/a/a.yaml": kustomization("app", "app", "")}).Load(t).Problems(), []string{"app/kustomization.yaml:1 kustomize-build"})
}
