package e2e_test

import (
	"fmt"
	"os/exec"
	"testing"
)

// ingressTo gives five lines, and names the Service and its port on the fourth.
func ingressTo(service string) string {
	return fmt.Sprintf("apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {name: edge}\nspec: {defaultBackend: {service: {name: %s, port: {number: 80}}}}\n---\n", service)
}

func TestSetsThatMayShareACluster(t *testing.T) {
	const listed = "resources: [a.yaml]\n"
	web, edge := podOf("web")+serviceOf("web"), ingressTo("web")+podOf("proxy")
	many := podOf("a") + podOf("b") + podOf("c")
	otherPort := "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {selector: {app: web}, ports: [{port: 8080}]}\n---\n"
	testLoading(t, map[string]loading{
		"a sibling application has the Service": {
			files: files{"edge/kustomization.yaml": listed, "edge/a.yaml": edge, "web/kustomization.yaml": listed, "web/a.yaml": web},
			says:  []string{`warning: Service "web" is not in namespace "default"; Service "web" of the set "web" may be the one that is meant`},
		},
		"a sibling application has the pods": {
			files: files{"edge/a.yaml": serviceOf("web") + podOf("proxy"), "web/kustomization.yaml": listed, "web/a.yaml": podOf("web")},
			says:  []string{`Pod "web" of the set "web" may be`},
		},
		"no sibling has it": {
			files:  files{"edge/kustomization.yaml": listed, "edge/a.yaml": edge, "db/kustomization.yaml": listed, "db/a.yaml": podOf("db") + serviceOf("db")},
			errors: []string{"edge/a.yaml:4 dangling-ingress"},
		},
		"only another environment has it": {
			files:  files{"edge/prod/kustomization.yaml": listed, "edge/prod/a.yaml": edge, "web/dev/kustomization.yaml": listed, "web/dev/a.yaml": web},
			errors: []string{"edge/prod/a.yaml:4 dangling-ingress"},
		},
		"only another overlay of the base has it": {
			files: files{
				"base/kustomization.yaml": listed, "base/a.yaml": serviceOf("web") + podOf("proxy"),
				"east/kustomization.yaml": "namePrefix: east-\nresources: [../base, a.yaml]\n", "east/a.yaml": podOf("web"),
				"west/kustomization.yaml": "namePrefix: west-\nresources: [../base]\n",
			},
			errors: []string{"base/a.yaml:4 dangling-service"},
		},
		"only a near copy has it": {
			files:  files{"east/a.yaml": edge + web, "west/a.yaml": edge},
			errors: []string{"west/a.yaml:4 dangling-ingress"},
		},
		"the kustomization forgets to list it": {
			files:  files{"kustomization.yaml": listed, "a.yaml": edge, "b.yaml": web},
			errors: []string{"a.yaml:4 dangling-ingress"},
		},
		"a shared folder suits the application, and not an addition to it": {
			files: files{"app/a.yaml": web + many, "tracing/a.yaml": otherPort + podOf("tracer"), "edge/a.yaml": ingressTo("web")},
			says:  []string{`has no port 80; it has 8080; Service "web" of the set "app" may be`},
		},
		"the port is in another definition than the one that is looked up": {
			files: files{
				"a/a.yaml": podOf("web") + otherPort, "b/a.yaml": web,
				"x/a.yaml": ingressTo("web") + podOf("proxy"), "y/a.yaml": podOf("proxy"),
			},
			says: []string{`has no port 80; it has 8080; Service "web" of the set "b" may be`},
		},
		"one mistake has a hint in one set only": {
			files:  files{"dev/a.yaml": podOf("db") + podOf("carts") + serviceOf("carts"), "prod/a.yaml": podOf("db"), "edge/a.yaml": ingressTo("cart")},
			errors: []string{"edge/a.yaml:4 dangling-ingress"}, says: []string{`did you mean "carts"?`},
		},
		"an application that is switched off sees the cluster's dependencies": {
			files: files{
				"clusters/a/all.yaml": fluxKustomization("infra", "./infra", ""), "infra/a.yaml": podOf("db"),
				"off/app.yaml": fluxKustomization("app", "./app", "dependsOn: [{name: infra}]"), "app/a.yaml": podOf("web"),
			},
			hides: []string{`"infra" is not in`},
		},
	})
}

func TestFragmentsAreNotObjects(t *testing.T) {
	const fragment = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 2, template: {spec: {containers: [{name: web, image: 'web:1'}]}}}\n"
	const test = "apiVersion: chainsaw.kyverno.io/v1alpha1\nkind: Test\nmetadata: {name: scales}\n"
	suites := files{"a.yaml": podOf("web"), "one/chainsaw-test.yaml": test, "one/ready.yaml": fragment, "two/00-assert.yaml": fragment, "two/01-scale.yaml": fragment}
	testLoading(t, map[string]loading{
		"test suites": {files: suites, sets: []string{".: 1"}, says: []string{"skipped 4 files"}},
		"templates of other tools": {
			files: files{
				"a.yaml": podOf("web"), "ytt.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: #@ data.values.name\n",
				"krew.yaml": "apiVersion: krew.googlecontainertools.github.com/v1alpha2\nkind: Plugin\nmetadata: {name: a}\nspec:\n  version: {{ .TagName }}\n",
			},
			says: []string{"skipped krew.yaml (other", "skipped ytt.yaml (undeployed"},
		},
		"a bare name under patches": {
			files:  files{"kustomization.yaml": "resources: [a.yaml]\npatches: [patch.yaml]\n", "a.yaml": podOf("web"), "patch.yaml": fragment},
			errors: []string{"kustomization.yaml:2 kustomize-build"}, says: []string{"`- path: FILE`"},
		},
		"a suite when named": {files: suites, args: []string{"one"}, errors: []string{"one/ready.yaml:4 mismatching-selector"}},
		"an idle patch for a remote base": {
			files:  files{"kustomization.yaml": "resources: ['https://example.com/web.yaml']\n", "web.yaml": fragment},
			errors: []string{"kustomization.yaml:1 kustomize-build"},
		},
	})
}

func TestOldCopiesOfACRD(t *testing.T) {
	crd := func(group, version, field string) string {
		return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.%[1]s, annotations: {api-approved.kubernetes.io: unapproved}}
spec:
  group: %[1]s
  scope: Namespaced
  names: {kind: Thing, plural: things}
  versions: [{name: %s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {%s: {type: string}}}}}]
`, group, version, field)
	}
	thing := func(group, field string) string {
		return fmt.Sprintf("apiVersion: %s/v1\nkind: Thing\nmetadata: {name: a}\n%s: x\n", group, field)
	}
	const own, platform = "example.com", "gateway.networking.k8s.io"
	testLoading(t, map[string]loading{
		"a platform's API has reached v1 since": {files: files{"mesh/crd.yaml": crd(platform, "v1beta1", "old"), "app/a.yaml": thing(platform, "new")}},
		"one's own API has no v1": {
			files: files{"crds/crd.yaml": crd(own, "v1beta1", "old"), "app/a.yaml": thing(own, "old")}, errors: []string{"app/a.yaml:1 unknown-kind"},
		},
		"the second copy has the field": {files: files{"1.0/crd.yaml": crd(own, "v1", "old"), "2.0/crd.yaml": crd(own, "v1", "new"), "app/a.yaml": thing(own, "new")}},
		"no copy has the field": {
			files:  files{"1.0/crd.yaml": crd(own, "v1", "old"), "2.0/crd.yaml": crd(own, "v1", "new"), "app/a.yaml": thing(own, "other")},
			errors: []string{"app/a.yaml:4 unknown-field"},
		},
	})
}

func TestOldIngressBackendIsOneMistake(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{"a.yaml": "apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {name: edge}\nspec:\n  backend: {serviceName: web, servicePort: 80}\n"})
	equal(t, check(t, dir).places(anyFinding), []string{"a.yaml:5 unknown-field"})
}

func TestTrackedFilesAreReadThoughIgnored(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("skipped: git is not installed")
	}
	dir := tree(t, files{".gitignore": "out/\n", "out/deep/kept.yaml": podOf("kept"), "out/deep/left.yaml": podOf("left"), "a.yaml": podOf("web")})
	equal(t, execute(t, dir, exec.Command("git", "init", "--quiet")).exit, 0)
	equal(t, execute(t, dir, exec.Command("git", "add", "--force", "out/deep/kept.yaml")).exit, 0)
	equal(t, check(t, dir).Summary.Objects, 2)
}
