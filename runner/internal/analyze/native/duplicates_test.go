package native

import (
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

func TestOnlyArgoCDPutsUpWithAnExactRepeat(t *testing.T) {
	const first = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n---\n"
	for _, test := range []struct {
		applier manifest.Applier
		second  string
		doubts  int
	}{
		{manifest.ArgoCD, first, 1},
		{manifest.ArgoCD, "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {b: c}}", 0},
		{manifest.Helm, first, 0},
	} {
		objects := parse.Manifests("a.yaml", []byte(first+test.second)).Objects
		objects[1].Delivery = &manifest.Delivery{Applier: test.applier}
		if findings := duplicates(nil, objects); len(findings) != 1 || len(findings[0].Doubts) != test.doubts {
			t.Errorf("%+v: got %+v", test, findings)
		}
	}
}
