package e2e_test

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

const baseDeployment = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: app
          image: app:1
        - name: proxy
          image: proxy:1
`

// proxyPatch has a mistake on its ninth line.
const proxyPatch = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  template:
    spec:
      containers:
        - name: proxy
          imagePullPolicy: Sometimes
`

// overlayWith gives the overlay live, whose kustomization goes on from its second line with more.
func overlayWith(more string, others files) files {
	all := files{"base/kustomization.yaml": "resources: [web.yaml]\n", "base/web.yaml": baseDeployment, "live/kustomization.yaml": "resources: [../base]\n" + more}
	maps.Copy(all, others)
	return all
}

func indented(text, indent string) string {
	return indent + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+indent) + "\n"
}

func TestKustomizeLocations(t *testing.T) {
	testLoading(t, map[string]loading{
		"the base, though a patch reorders its list": {
			files: overlayWith("namePrefix: live-\npatches: [{path: p.yaml}]\n", files{
				"base/web.yaml": strings.Replace(baseDeployment, "image: app:1", "image: app:1\n          imagePullPolicy: Often", 1),
				"live/p.yaml":   strings.Replace(proxyPatch, "Sometimes", "Always", 1),
			}),
			errors: []string{"base/web.yaml:15 container-image"}, sets: []string{"live: 1"},
		},
		"a patch file": {
			files: overlayWith("patchesStrategicMerge: [p.yaml]\n", files{"live/p.yaml": proxyPatch}), errors: []string{"live/p.yaml:9 container-image"},
		},
		"a patch file that is named": {
			files: overlayWith("patches: [{path: p.yaml}]\n", files{"live/p.yaml": proxyPatch}), args: []string{"live/p.yaml"}, errors: []string{"live/p.yaml:9 container-image"},
		},
		"an inline patch": {
			files: overlayWith("patches:\n- patch: |\n"+indented(proxyPatch, "    "), nil), errors: []string{"live/kustomization.yaml:12 container-image"},
		},
		"a Component's patch": {
			files:  overlayWith("components: [../extra]\n", files{"extra/kustomization.yaml": "kind: Component\npatches: [{path: p.yaml}]\n", "extra/p.yaml": proxyPatch}),
			errors: []string{"extra/p.yaml:9 container-image"},
		},
		"an operation that appends": {
			files: overlayWith("patches: [{path: p.yaml, target: {kind: Deployment}}]\n", files{
				"live/p.yaml": "- op: add\n  path: /spec/template/spec/containers/-\n  value:\n    name: log\n    image: log:1\n    imagePullPolicy: Sometimes\n",
			}),
			errors: []string{"live/p.yaml:6 container-image"},
		},
		"the kustomization's own field": {
			files: overlayWith("replicas:\n- {name: web, count: -1}\n", nil), errors: []string{"live/kustomization.yaml:3 replica-settings"},
		},
		"one of two namesakes": {
			files: files{
				"kustomization.yaml":   "resources: [a, b]\n",
				"a/kustomization.yaml": "namespace: a\nresources: [web.yaml]\n", "a/web.yaml": baseDeployment + "          imagePullPolicy: Often\n",
				"b/kustomization.yaml": "namespace: b\nresources: [web.yaml]\n", "b/web.yaml": baseDeployment,
			},
			errors: []string{"a/web.yaml:17 container-image"},
		},
	})
}

func TestKustomizeInput(t *testing.T) {
	const secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\n"
	testLoading(t, map[string]loading{
		"deprecated fields and files outside the folder": {
			files: files{
				"a/kustomization.yaml": "bases: [../b]\ncommonLabels: {team: a}\nresources: [../web.yaml]\n", "b/kustomization.yaml": "resources: []\n",
				"web.yaml": baseDeployment + "          env: [{name: A, value: yes}]\n",
			},
			sets: []string{"a: 1"},
		},
		"what is unlisted is checked, unless it is a patch": {
			files: overlayWith("patches: []\n# - path: off.yaml\n", files{
				"live/stray.yaml": podOf("Stray"), "live/old.yaml": proxyPatch, "live/off.yaml": strings.Replace(proxyPatch, "web", "other", 1),
			}),
			errors: []string{"live/stray.yaml:3 object-name"}, sets: []string{"live: 1", "live (unlisted): 1", "live (undeployed): 2"},
			says: []string{"does not list `stray.yaml`"}, hides: []string{"does not list `o"},
		},
		"a missing file and a broken document leave the rest": {
			files: files{
				"kustomization.yaml": "resources:\n- gone.yaml\n- a.yaml\npatches: [{path: p.yaml}]\n", "p.yaml": proxyPatch,
				"a.yaml": podOf("Web") + "apiVersion: v1\nkind: Pod\nmetadata: {name: [a}\n",
			},
			errors: []string{"a.yaml:3 object-name", "a.yaml:8 unreadable-input", "kustomization.yaml:2 kustomize-build"},
		},
		"a misspelt field": {
			files: overlayWith("namePrefx: a\npatches: [{path: p.yaml}]\n", files{"live/p.yaml": proxyPatch}), errors: []string{"live/kustomization.yaml:2 kustomize-build"},
		},
		"a patch without its object": {
			files:  overlayWith("patches:\n- path: p.yaml\n", files{"live/p.yaml": strings.Replace(proxyPatch, "web", "other", 1), "top/kustomization.yaml": "resources: [../live]\n"}),
			errors: []string{"live/kustomization.yaml:3 kustomize-build"}, hides: []string{"accumulat"},
		},
		"a generator without the object to merge into": {
			files:  overlayWith("configMapGenerator:\n- {name: settings, behavior: merge}\n", nil),
			errors: []string{"live/kustomization.yaml:3 kustomize-build"}, says: []string{"this: ConfigMap `settings` does not exist"},
		},
		"an object that is listed twice": {
			files:  files{"kustomization.yaml": "resources:\n- a.yaml\n- b.yaml\n", "a.yaml": podOf("web"), "b.yaml": podOf("web")},
			errors: []string{"kustomization.yaml:3 kustomize-build"}, says: []string{"this: merging resources from 'b.yaml'", "registered id: Pod.v1/web ["},
		},
		"an unlisted binding has yet to get its namespace": {
			files: overlayWith("namespace: shop\n", files{"live/binding.yaml": `apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: web}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: default}]
`}),
			sets: []string{"live: 1", "live (unlisted): 1"},
		},
		"a cycle": {
			files:  files{"a/kustomization.yaml": "resources: [../b]\n", "b/kustomization.yaml": "resources:\n- ../a\n"},
			errors: []string{"b/kustomization.yaml:2 kustomize-build"}, says: []string{"cycle detected"},
		},
		"programs are not run": {
			files: overlayWith("helmCharts:\n- {name: db, repo: 'https://charts.invalid'}\ngenerators:\n- ksops.yaml\n", files{
				"live/ksops.yaml": "apiVersion: viaduct.ai/v1\nkind: ksops\nmetadata: {name: a}\nfiles: [secret.yaml]\n", "live/secret.yaml": secret,
			}),
			args: []string{"live"}, errors: []string{"live/kustomization.yaml:3 kustomize-build", "live/kustomization.yaml:5 kustomize-build"}, sets: []string{"live: 1"},
			says: []string{"Run `runner fetch` first.", "kustomize build --enable-alpha-plugins --enable-exec live | runner test -"},
		},
		"a kustomization makes the transformers": {
			files: overlayWith("transformers: [../changes]\n", files{
				"changes/kustomization.yaml": "resources: [t.yaml]\n", "live/p.yaml": proxyPatch,
				"changes/t.yaml": "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: t}\npath: p.yaml\n",
			}),
			errors: []string{"live/p.yaml:9 container-image"}, sets: []string{"live: 1"},
		},
		"a generated Secret is not shown": {
			files:  files{"kustomization.yaml": "secretGenerator: [{name: Db, literals: [key=hunter2]}]\n"},
			errors: []string{"kustomization.yaml:1 object-name"}, hides: []string{"hunter2"},
		},
		"nor is it quoted in a failure": {
			files:  files{"kustomization.yaml": "secretGenerator: [{name: db, literals: [key=hunter2, hunter3]}]\n"},
			errors: []string{"kustomization.yaml:1 kustomize-build"}, hides: []string{"hunter"},
		},
		"nor is a patch to a Secret": {
			files: files{
				"kustomization.yaml": "resources: [a.yaml]\npatches: [{path: p.yaml, target: {name: db}}]\n", "a.yaml": secret,
				"p.yaml": "- {op: add, path: /data, value: {key: hunter2!}}\n",
			},
			errors: []string{"p.yaml:1 wrong-type"}, hides: []string{"hunter2"},
		},
	})
}

func TestKustomizeFetchesNothing(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	plugin := func(fields string) string {
		return "transformers: ['{apiVersion: builtin, metadata: {name: a}, " + fields + "}']"
	}
	for _, entry := range []string{
		"bases: [URL]", "components: [URL]", "crds: [URL]", "configurations: [URL]", "openapi: {path: URL}",
		"patches: [{path: URL}]", "patchesStrategicMerge: [URL]", "patchesJson6902: [{path: URL, target: {name: web}}]", "replacements: [{path: URL}]",
		"configMapGenerator: [{name: a, files: [key=URL]}]", "secretGenerator: [{name: a, envs: [URL]}]", "generators: [URL]", "validators: [URL]",
		plugin("kind: PatchTransformer, path: URL"), plugin("kind: PatchStrategicMergeTransformer, paths: [URL]"),
		plugin("kind: ReplacementTransformer, replacements: [{path: URL}]"), plugin("kind: ValueAddTransformer, targetFilePath: URL"),
	} {
		got := check(t, tree(t, overlayWith(strings.ReplaceAll(entry, "URL", server.URL+"/org/repo")+"\n", nil)), "--strict")
		refusal := func(f finding) bool { return strings.Contains(f.Message, "is remote") }
		equal(t, got.places(refusal), []string{"live/kustomization.yaml:2 kustomize-build"})
		equal(t, got.Summary.Errors, 1)
	}
	equal(t, requests.Load(), 0)
}
