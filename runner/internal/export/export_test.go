package export

import (
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

func TestReachedRules(t *testing.T) {
	const library = "package lib.l\na := b\nb := 1\nc(x) := x\nd := 2"
	for body, want := range map[string]string{
		"p := l.a":                  "a b p",
		"p := data.lib.l.d":         "d p",
		"p contains l.c(q)":         "c p q",
		"p[l.d] := 1":               "d p",
		"p if { some x in l.b; x }": "b p",
		"p := l[input.name]":        "a b c d p",
	} {
		graph := newRuleGraph(map[string]*ast.Module{
			"l": ast.MustParseModule(library), "r": ast.MustParseModule("package r\nimport data.lib.l\nq := 1\n" + body),
		})
		var names []string
		for rule := range graph.reachedFrom("r.p") {
			names = append(names, catalog.NameOf(rule))
		}
		if slices.Sort(names); strings.Join(names, " ") != want {
			t.Errorf("%s: got %s, want %s", body, names, want)
		}
	}
}

func TestStemsAreShortAndDistinct(t *testing.T) {
	long := strings.Repeat("long-", 20)
	var rules []*catalog.Rule
	for _, id := range []string{"My_Rule", "myrule", "_", long + "a", long + "b"} {
		rules = append(rules, &catalog.Rule{ID: id})
	}
	stems, names := stemsOf(rules), map[string]bool{}
	for id, stem := range stems {
		name := strings.ToLower((&admissionRule{stem: stem}).kind())
		if len(stem) > maxStem || names[name] {
			t.Errorf("%s has the stem %q, which is too long or gives a kind that is taken", id, stem)
		}
		names[name] = true
	}
	if stems["My_Rule"] != "my-rule" {
		t.Errorf("got %q", stems["My_Rule"])
	}
}

func TestSyncedKinds(t *testing.T) {
	options := Options{Settings: catalog.Settings{KubernetesMinor: builtin.LatestMinor}, CRDs: []*manifest.Object{parse.Manifests("crd.yaml", []byte(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.example.com}
spec: {group: example.com, names: {kind: Thing}, versions: [{name: v1}, {name: v2, storage: true}]}
`)).Objects[0]}}
	for need, want := range map[string]string{
		"Ingress":                "networking.k8s.io/v1",
		"example.com/Thing":      "example.com/v2",
		"cert-manager.io/Issuer": "cert-manager.io/v1",
		"Thing":                  "it needs Thing, which cannot be synced until `needs` names it as group/Kind",
		"example.com/Other":      "it needs Other.example.com, whose version is not known: give its CRD with --crds",
	} {
		var got string
		synced, err := syncedKinds(options, []string{need}, templateCode{})
		if err != nil {
			got = err.Error()
		}
		for _, kind := range synced {
			got += kind.Group + "/" + kind.Version
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", need, got, want)
		}
	}
}
