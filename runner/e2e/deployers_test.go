package e2e_test

import (
	"strings"
	"testing"
)

func applicationOf(name, more string) string {
	return "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: " + name + ", namespace: argocd}\nspec:\n  project: default\n" +
		"  destination: {name: in-cluster, namespace: shop}\n  source:\n    repoURL: https://git.example/fleet\n    path: " + name + "\n" + more + "---\n"
}

func settingsOf(metadata, data string) string {
	return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings, " + metadata + "}\ndata: {" + data + "}\n"
}

func TestWhatAnApplierRefuses(t *testing.T) {
	t.Parallel()
	const serverSide = "  syncPolicy: {syncOptions: [ServerSideApply=true]}\n"
	const twice = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - {name: a, image: 'a:1', env: [{name: A}, {name: A}]}\n"
	large, two := settingsOf("", "a: "+strings.Repeat("x", 270_000)), applicationOf("a", "")+applicationOf("b", "")
	for name, test := range map[string]struct {
		apps, a, b string
		want       []string
	}{
		"a repeated variable, server-side": {applicationOf("a", serverSide), twice, "", []string{"a/x.yaml:6 server-side-apply"}},
		"the same, client-side":            {applicationOf("a", ""), twice, "", nil},
		"a large object, client-side":      {applicationOf("a", ""), large, "", []string{"a/x.yaml:3 client-side-apply"}},
		"the same, server-side":            {applicationOf("a", serverSide), large, "", nil},
		"no namespace":                     {strings.Replace(applicationOf("a", ""), ", namespace: shop", "", 1), settingsOf("", ""), "", []string{"a/x.yaml:3 missing-namespace"}},
		"two owners that differ":           {two, settingsOf("", "a: b"), settingsOf("", "a: c"), []string{"b/x.yaml:4 conflicting-owners"}},
		"two that agree":                   {two, settingsOf("namespace: shop", "a: b"), settingsOf("", "a: b"), nil},
		"two of which one adds a label":    {two, settingsOf("labels: {a: b}", "a: b"), settingsOf("", "a: b"), nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			equal(t, check(t, tree(t, files{"argo/apps.yaml": test.apps, "a/x.yaml": test.a, "b/x.yaml": test.b})).places(isError), test.want)
		})
	}
}

func TestRivalDefinitionsOfAnOwnerAreOneConflict(t *testing.T) {
	t.Parallel()
	child := func(path string) string {
		return strings.Replace(applicationOf("child", ""), "path: child", "path: "+path, 1)
	}
	dir := tree(t, files{
		"argo/apps.yaml": applicationOf("a", "") + applicationOf("b", ""), "a/x.yaml": child("c"), "b/x.yaml": child("d"),
		"c/x.yaml": settingsOf("", "a: b"), "d/x.yaml": settingsOf("", "a: c"),
	})
	equal(t, check(t, dir).places(isError), []string{"b/x.yaml:9 conflicting-owners"})
}

func TestNamesThatAreNotFilledInDoNotConflict(t *testing.T) {
	t.Parallel()
	applies := func(name string) string {
		return "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: " + name + ", namespace: flux-system}\n" +
			"spec: {interval: 1m, prune: true, path: app, sourceRef: {kind: GitRepository, name: flux-system},\n" +
			"  postBuild: {substitute: {SIZE: " + name + "}, substituteFrom: [{kind: Secret, name: " + name + "}]}}\n---\n"
	}
	for name, want := range map[string][]string{"settings": {"app/x.yaml:4 conflicting-owners"}, "'${NAME}'": nil} {
		settings := strings.Replace(settingsOf("namespace: shop", "a: '${SIZE}'"), "settings", name, 1)
		equal(t, check(t, tree(t, files{"cluster/apps.yaml": applies("small") + applies("large"), "app/x.yaml": settings})).places(isError), want)
	}
}

func TestAChartOfAnApplication(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{
		"argo/apps.yaml":  applicationOf("shop", "    helm:\n      valuesObject:\n        port: 80000\n        password: hunter2\n"),
		"shop/Chart.yaml": shopChart,
		"shop/templates/all.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: shop}\nspec:\n  ports:\n  - port: {{ .Values.port }}\n---\n" +
			"apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData: {key: {{ .Values.password }}}\n",
	})
	equal(t, check(t, dir).places(isError), []string{"argo/apps.yaml:12 service-ports"})
	contains(t, run(t, dir, "test").stdout, "the template that writes it", "shop/templates/all.yaml:6")
	contains(t, run(t, dir, "topology").stdout, "└─ Application/shop\n", "─ deploys → Service/shop in shop\n")

	rendered := run(t, dir, "render", "--only", "argo")
	equal(t, rendered.exit, 0)
	contains(t, rendered.stdout, "# set: argo\n# from: Application argocd/shop\napiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n  namespace: shop\nstringData:\n  key: (hidden)\n")
	contains(t, run(t, dir, "render", "--only", "agro").stderr, "did you mean `argo`")

	write(t, dir, files{"shop/templates/all.yaml": "{{ fail \"no\" }}"})
	rendered = run(t, dir, "render")
	equal(t, rendered.exit, 1)
	contains(t, rendered.stderr, "shop/templates/all.yaml:1:1: chart shop, as release shop, does not render: no")
}
