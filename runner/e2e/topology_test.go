package e2e_test

import (
	"path/filepath"
	"strings"
	"testing"
)

var topologyFormats = []string{"tree", "json", "dot", "mermaid", "html"}

// clusterDump is what `kubectl get -o yaml` gives, cut to the fields that matter here.
const clusterDump = `apiVersion: v1
kind: List
items:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: cart, namespace: shop, uid: d1}
    spec:
      selector: {matchLabels: {app: cart}}
      template: &template
        metadata: {labels: {app: cart}}
        spec: &pod
          containers: [{name: cart, image: "cart:1", envFrom: [{secretRef: {name: token}}]}]
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: cart-5d
      namespace: shop
      uid: r1
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: cart, uid: d1}]
    spec: {selector: {matchLabels: {app: cart}}, template: *template}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: cart-5d-x
      namespace: shop
      labels: {app: cart}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: cart-5d, uid: r1}]
    spec: *pod
  - apiVersion: v1
    kind: Secret
    metadata:
      name: token
      namespace: shop
      annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"stringData":{"key":"hunter2"}}'}
    data: {broken: "hunter2!"}
    stringData: {key: hunter2}
`

const needsService = `rules: [{
	apiVersion: "apps/v1", kind: "Deployment"
	peerResources: [{apiVersion: "v1", kind: "Service", required: true, selectors: builtin: "service"}]
}]
`

const cartService = `apiVersion: v1
kind: Service
metadata: {name: front, namespace: shop}
spec: {selector: {app: cart}, ports: [{port: 80}]}
`

func TestTopologyOfADump(t *testing.T) {
	t.Parallel()
	result := pipe(t, t.TempDir(), clusterDump, "topology", "-", "--from", "rs/cart-5d")
	equal(t, result.exit, 0)
	equal(t, result.stdout, `ReplicaSet/cart-5d in shop leads to
├─ owns → Pod/cart-5d-x
│  └─ env from → Secret/token
└─ env from → Secret/token

ReplicaSet/cart-5d in shop is reached from
└─ owns ← Deployment/cart

4 objects, 5 relations, 0 missing targets
`)
}

func TestTopologyIsStableAndKeepsSecrets(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{"dump.yaml": clusterDump, "leak.cue": `rules: [{resource: "secret", peerResources: [{resource: "configmap", selectors: name: [
		for part in [context.data.data, context.data.stringData, context.data.metadata.annotations] for key, value in part {key + ":" + value},
	]}]}]`})
	for _, format := range topologyFormats {
		first := run(t, dir, "topology", "dump.yaml", "--rules", "leak.cue", "--format", format)
		contains(t, first.stdout, "broken")
		if strings.Contains(first.stdout+first.stderr, "hunter2") {
			t.Errorf("%s shows a Secret's value", format)
		}
		second := run(t, dir, "topology", "dump.yaml", "--rules", "leak.cue", "--format", format, "--output", "out")
		equal(t, second.stdout, "")
		equal(t, read(t, dir, "out"), first.stdout)
	}
}

func TestTopologyKeepsSetsApart(t *testing.T) {
	t.Parallel()
	result := run(t, tree(t, files{"dev/app.yaml": cartService + "---\n" + clusterDump, "prod/app.yaml": cartService}), "topology", "--format", "json")
	var services, missing []string
	for _, node := range decode[struct {
		Nodes []struct {
			ID, Kind, Set string
			Missing       bool
		}
	}](t, result).Nodes {
		if node.Kind == "Service" {
			services = append(services, node.ID)
		}
		if node.Missing {
			missing = append(missing, node.Set+" "+node.Kind)
		}
	}
	equal(t, services, []string{"dev::Service/shop/front", "prod::Service/shop/front"})
	equal(t, missing, []string{"prod Pod"})
}

func TestRequiredRelation(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{".crosscheck.yaml": "topologyRules: [team.cue]\n", "team.cue": needsService, "dump.yaml": clusterDump})
	required := ofRule("required-relation")
	found := check(t, dir)
	equal(t, found.places(func(f finding) bool { return required(f) && isError(f) }), []string{"dump.yaml:6 required-relation"})
	for _, f := range found.Findings {
		if required(f) {
			equal(t, f.Related[0].Location, location{File: "team.cue", Line: 3, Column: 18})
		}
	}
	contains(t, run(t, dir, "topology", "--format", "html").stdout, "a Service that selects these pods is required")

	write(t, dir, files{"service.yaml": cartService})
	equal(t, check(t, dir).places(required), nil)
}

func TestTopologyFailures(t *testing.T) {
	t.Parallel()
	dir := tree(t, files{
		"k8s/dump.yaml": clusterDump, "broken/a.yaml": cartService + "---\napiVersion: v1\nkind: [\n", "empty/notes.txt": "",
		"bad.cue":  strings.Replace(needsService, "builtin:", "builtIn:", 1),
		"typo.cue": strings.Replace(needsService, `builtin: "service"`, "name: context.data.metdata.name", 1),
	})
	for _, test := range []struct {
		args   string
		exit   int
		stderr string
	}{
		{"topology k8s --rules bad.cue", 2, `bad.cue:3:81: unknown key "builtIn"`},
		{"test k8s --rules bad.cue", 2, `bad.cue:3:81: unknown key "builtIn"`},
		{"topology k8s --rules absent.cue", 2, "absent.cue"},
		{"topology k8s --rules typo.cue", 0, "typo.cue:3:18: the entry finds nothing, since no object has the fields that it reads (undefined field: metdata)"},
		{"topology k8s --from Deployment/kart", 2, `did you mean "Deployment/cart"?`},
		{"topology k8s --from cart", 2, "KIND/NAME"},
		{"topology k8s --format svg", 2, "tree, json, dot, mermaid, html"},
		{"topology empty", 2, "no Kubernetes manifest found"},
		{"topology broken", 1, "not drawn"},
	} {
		result := run(t, dir, strings.Fields(test.args)...)
		contains(t, result.stderr, test.stderr)
		if result.exit != test.exit || (result.stdout == "") != (test.exit == 2) {
			t.Errorf("%s: exit %d, output %q", test.args, result.exit, result.stdout)
		}
	}
}

func TestTheExampleIsCleanAndAsDocumented(t *testing.T) {
	t.Parallel()
	equal(t, check(t, repoRoot, "examples", "--rules", "examples/relations.cue").places(anyFinding), nil)
	manual := read(t, repoRoot, "docs", "topology.md")
	contains(t, manual,
		"$ runner topology examples/shop\n"+run(t, repoRoot, "topology", "examples/shop").stdout,
		read(t, filepath.Join(repoRoot, "examples", "relations.cue")))
}
