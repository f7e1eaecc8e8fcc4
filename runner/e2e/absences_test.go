package e2e_test

import (
	"fmt"
	"strings"
	"testing"
)

// readerOf gives five lines, and names the Secret on the fourth.
func readerOf(name, secret string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: Pod\nmetadata: {name: %s}\nspec: {containers: [{name: a, image: 'a:1', envFrom: [{secretRef: {name: '%s'}}]}]}\n---\n", name, secret)
}

func TestOneWarningForEachAbsentTarget(t *testing.T) {
	t.Parallel()
	absent := ofRule("non-existent-secret")
	dir := tree(t, files{"b.yaml": readerOf("b", "login") + readerOf("c", "login") + readerOf("d", "token")})
	equal(t, check(t, dir).places(absent), []string{"b.yaml:4 non-existent-secret", "b.yaml:14 non-existent-secret"})

	// The baseline knows a target, whichever object comes to name it first.
	equal(t, run(t, dir, "baseline", "--output", "baseline.json").exit, 0)
	write(t, dir, files{"a.yaml": readerOf("a", "login") + readerOf("e", "other")})
	equal(t, check(t, dir, "--baseline", "baseline.json").places(absent), []string{"a.yaml:9 non-existent-secret"})
}

func TestAbsences(t *testing.T) {
	var family strings.Builder
	for _, letter := range "abcdefghijk" {
		family.WriteString(readerOf(string(letter), "vault-"+string(letter)))
	}
	const (
		upstreamCRDs = "apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: operator, namespace: flux-system}\n" +
			"spec: {interval: 1h, url: 'https://git.example/operator', ref: {tag: v1.2.0}}\n---\n" +
			"apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: operator, namespace: flux-system}\n" +
			"spec: {interval: 1h, prune: true, path: ./deploy/crds, sourceRef: {kind: GitRepository, name: operator}}\n"
		listed = "resources: [a.yaml]\n"
		secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: '%s'}\nstringData: {user: a}\n---\n"
		chart  = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: db}\nspec: {interval: 1h, chartRef: {kind: OCIRepository, name: db}}\n---\n" +
			"apiVersion: source.toolkit.fluxcd.io/v1\nkind: OCIRepository\nmetadata: {name: db}\nspec: {interval: 1h, url: 'oci://registry.example/db'}\n---\n"
	)
	testLoading(t, map[string]loading{
		"many names that begin alike": {
			files: files{"a.yaml": family.String()},
			says:  []string{`"vault-a" is not in namespace "default", nor are 10 more that are named vault-*`}, hides: []string{`"vault-b" is not`},
		},
		"a chart may supply it": {
			files: files{"a.yaml": readerOf("web", "login") + chart},
			says:  []string{"These may hold 1 object that"}, hides: []string{`"login" is not`},
		},
		"a chart may supply it, but a typo is near": {
			files: files{"a.yaml": readerOf("web", "logn") + fmt.Sprintf(secret, "login") + chart},
			says:  []string{`warning: Secret "logn" is not in namespace "default"; something that is not seen may supply it; did you mean "login"?`},
		},
		"the values of a chart's dependency": {
			files: files{
				"shop/Chart.yaml":       "{apiVersion: v2, name: shop, version: 1.0.0, dependencies: [{name: web, alias: front, version: 1.0.0, repository: 'https://charts.example'}]}\n",
				"shop/templates/a.yaml": fmt.Sprintf(secret, "login"),
				"shop/values.yaml":      "unused: {secretKeyRef: {name: login, key: b}}\nfront:\n  token:\n    secretKeyRef: {name: login, key: token}\n",
			},
			errors: []string{"shop/values.yaml:4 dangling-chart-value"},
		},
		"a family that a chart's values name": {
			files: files{
				"Chart.yaml":       "{apiVersion: v2, name: shop, version: 1.0.0}\n",
				"values.yaml":      "names: [vault-a, vault-b, vault-c, vault-d, vault-e, vault-f, vault-g, vault-h, vault-i, vault-j]\n",
				"templates/a.yaml": "{{ range .Values.names }}\n" + readerOf("{{ . }}", "{{ . }}") + "{{ end }}\n",
			},
			says: []string{`nor are 9 more that are named vault-*`},
		},
		"another project's CRDs do not excuse a misspelt name": {
			files: files{
				"clusters/a/all.yaml": fluxKustomization("web", "./web", "targetNamespace: web") + "---\n" + upstreamCRDs,
				"web/a.yaml":          readerOf("web", "logn") + fmt.Sprintf(secret, "login"),
			},
			errors: []string{"web/a.yaml:4 non-existent-secret"},
		},
		"an application is left out of the list": {
			files: files{
				"infra/kustomization.yaml": listed, "infra/a.yaml": fluxKustomization("web", "./web", ""), "web/a.yaml": podOf("web"),
				"infra/old.yaml": fluxKustomization("old", "./old", ""),
			},
			says: []string{"infra/kustomization.yaml does not list `old.yaml`"},
		},
		"an operator's label": {
			files: files{"a.yaml": podOf("web") + "apiVersion: v1\nkind: Service\nmetadata: {name: engines}\nspec: {clusterIP: None, selector: {disks.example/role: engine}}\n---\n" +
				"apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: disks.disks.example}\n" +
				"spec: {group: disks.example, scope: Namespaced, names: {kind: Disk, plural: disks}, " +
				"versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}\n"},
			says: []string{"an operator of the set may start such pods"},
		},
		"a chart is installed by hand": {
			files: files{"a.yaml": podOf("web") + ingressTo("grafana"), "grafana/values.yaml": "replicas: 2\n"},
			says:  []string{`warning: Service "grafana" is not in namespace "default"; a chart that is installed with grafana/values.yaml may supply it`},
		},
		"the maker's names are encrypted": {
			files: files{"a.yaml": readerOf("web", "login") +
				"apiVersion: isindir.github.com/v1alpha3\nkind: SopsSecret\nmetadata: {name: all}\nspec: {secretTemplates: [{name: 'ENC[AES256_GCM,data:x]'}]}\n"},
			hides: []string{`"login" is not`},
		},
		"the root is commented out of the kustomization that it installs": {
			files: files{
				"argocd/kustomization.yaml": "resources:\n- a.yaml\n# - root.yaml\n",
				"argocd/a.yaml":             podOf("web") + ingressTo("shop"),
				"argocd/root.yaml": "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: root, namespace: argocd}\n" +
					"spec: {project: default, source: {repoURL: 'https://git.example/a', path: argocd}, destination: {name: in-cluster, namespace: argocd}}\n",
			},
			errors: []string{"argocd/a.yaml:9 dangling-ingress"},
		},
		"a script fills in the target's name": {
			files: files{"a.yaml": readerOf("web", "login-prod") + fmt.Sprintf(secret, "login-${STAGE}")},
			hides: []string{`"login-prod" is not`},
		},
		"a deployer leaves the reference as it is": {
			files: files{
				"clusters/a/all.yaml": fluxKustomization("web", "./web", "targetNamespace: web"),
				"web/a.yaml":          podOf("web") + ingressTo("'${APP}'"),
			},
			errors: []string{"web/a.yaml:9 dangling-ingress", "web/a.yaml:9 ingress-rules"},
		},
		"a neighbour has it": {
			files: files{"web/kustomization.yaml": listed, "web/a.yaml": readerOf("web", "login"), "keys/kustomization.yaml": listed, "keys/a.yaml": fmt.Sprintf(secret, "login")},
			hides: []string{`"login" is not`},
		},
	})
}
