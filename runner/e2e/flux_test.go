package e2e_test

import (
	"fmt"
	"strings"
	"testing"
)

// fluxKustomization goes on from its seventh line with more, which is indented into its spec, and may name another targetNamespace.
func fluxKustomization(name, path, more string) string {
	return fmt.Sprintf(`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: %s, namespace: flux-system}
spec:
  <<: {sourceRef: {kind: GitRepository, name: flux-system}, targetNamespace: default}
  path: %s
%s---
`, name, path, indented(more, "  "))
}

func TestFlux(t *testing.T) {
	const (
		fromSecret = "postBuild: {substituteFrom: [{kind: Secret, name: vars}]}"
		ciphertext = "ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]"
		encrypted  = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\ndata:\n  password: " + ciphertext + "\nsops:\n  mac: " + ciphertext + "\n"
	)
	variablePort := func(port string) string {
		return "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  ports:\n    - port: " + port + "\n---\n"
	}
	readsKey := func(key string) string {
		return baseDeployment + "          env: [{name: A, valueFrom: {secretKeyRef: {name: db, key: " + key + "}}}]\n"
	}
	testLoading(t, map[string]loading{
		"one cluster's Kustomizations see each other, and not another's": {
			files: files{
				"clusters/a/all.yaml": fluxKustomization("apps", "./apps", "") + fluxKustomization("infra", "./infra", ""),
				"clusters/b/all.yaml": fluxKustomization("apps", "./apps", ""),
				"apps/a.yaml":         podOf("web") + serviceOf("db"), "infra/kustomization.yaml": "resources: [a.yaml]\n", "infra/a.yaml": podOf("db"),
			},
			sets: []string{"clusters/a: 5", "clusters/b: 3"}, errors: []string{"apps/a.yaml:9 dangling-service"},
		},
		"a bootstrapped cluster is judged once": {
			files: files{
				"cluster/flux-system/kustomization.yaml": "resources: [sync.yaml]\n", "cluster/flux-system/sync.yaml": fluxKustomization("flux-system", "./cluster", "targetNamespace: flux-system"),
				"cluster/apps.yaml": fluxKustomization("apps", "./apps", ""), "apps/a.yaml": podOf("web"),
			},
			sets: []string{"cluster: 3"},
		},
		"the folders of one cluster are joined": {
			files: files{
				"clusters/a/apps/a.yaml": fluxKustomization("apps", "./apps", ""), "clusters/a/infra/a.yaml": fluxKustomization("infra", "./infra", ""),
				"apps/a.yaml": podOf("web") + serviceOf("db"), "infra/a.yaml": podOf("db"),
			},
			sets: []string{"clusters/a: 5"},
		},
		"patches and the target namespace apply": {
			files:  overlayWith("", files{"cluster/a.yaml": fluxKustomization("apps", "./live", "targetNamespace: shop\npatches:\n- patch: |\n"+indented(proxyPatch, "    "))}),
			errors: []string{"cluster/a.yaml:18 container-image"}, says: []string{"Deployment shop/web"}, sets: []string{"cluster: 2"},
		},
		"a known variable is judged": {
			files: files{
				"cluster/a.yaml": fluxKustomization("apps", "./apps", "postBuild: {substitute: {B: '80'}, substituteFrom: [{kind: ConfigMap, name: vars}]}") +
					"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: vars, namespace: flux-system}\ndata: {A: '70000', B: '70000'}\n",
				"apps/a.yaml": variablePort("${A}"), "apps/b.yaml": strings.Replace(variablePort("${B}"), "web", "b", 1), "apps/c.yaml": strings.Replace(variablePort("${C:=80}"), "web", "c", 1),
			},
			errors: []string{"apps/a.yaml:6 service-ports"}, says: []string{"70000"},
		},
		"an unknown variable is not": {
			files: files{
				"cluster/a.yaml": fluxKustomization("apps", "./apps", fromSecret),
				"apps/a.yaml":    variablePort("${PORT:=0}") + serviceOf("db") + strings.Replace(podOf("a"), "app: a", "app: '${APP}'", 1),
			},
			sets: []string{"cluster: 4"},
		},
		"a parent's patch can turn substitution on": {
			files: files{
				"cluster/a.yaml": fluxKustomization("all", "./units", "targetNamespace: flux-system\npatches:\n- target: {kind: Kustomization}\n  patch: '[{\"op\": \"add\", \"path\": \"/spec/postBuild\", \"value\": {\"substitute\": {\"PORT\": \"80\"}}}]'"),
				"units/a.yaml":   fluxKustomization("apps", "./apps", ""), "apps/a.yaml": variablePort("${PORT}"),
			},
			sets: []string{"cluster: 3"},
		},
		"without postBuild nothing is substituted": {
			files:  files{"cluster/a.yaml": fluxKustomization("apps", "./apps", ""), "apps/a.yaml": variablePort("${PORT}")},
			errors: []string{"apps/a.yaml:6 wrong-type"}, says: []string{"variable"},
		},
		"a path that is missing does not also break what refers to it": {
			files: files{"cluster/a.yaml": fluxKustomization("apps", "./apps", "") + fluxKustomization("db", "./elsewhere", ""), "apps/a.yaml": podOf("web") + serviceOf("db")},
			sets:  []string{"cluster: 4"}, errors: []string{"cluster/a.yaml:14 missing-path"},
		},
		"two Kustomizations may apply one object": {
			files: files{"cluster/a.yaml": fluxKustomization("a", "./a", "") + fluxKustomization("b", "./b", ""), "a/a.yaml": podOf("web"), "b/a.yaml": podOf("web")},
			sets:  []string{"cluster: 3", "cluster (definition 2): 1"},
		},
		"a Flux Kustomization may be in kustomization.yaml": {
			files: files{"cluster/kustomization.yaml": fluxKustomization("apps", "./apps", ""), "apps/a.yaml": podOf("web")}, sets: []string{"cluster: 2"},
		},
		"an encrypted Secret has its keys": {
			files: files{"secret.yaml": encrypted, "a.yaml": readsKey("password")}, hides: []string{"secret.yaml:", "env-value-from"},
		},
		"and no others": {
			files: files{"secret.yaml": encrypted, "a.yaml": readsKey("user")}, errors: []string{"a.yaml:17 env-value-from"},
		},
	})
}
